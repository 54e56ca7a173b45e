#pragma once

#include <QStringList>

#include <initializer_list>

class QCheckBox;
class QComboBox;
class QLabel;
class QToolButton;
class QWidget;

namespace volery {

// What forms and dialogs have in common.

QComboBox* choiceList(const QString& name, const QString& tip, const QStringList& choices = {});
QCheckBox* tickBox(const QString& text, const QString& tip);
QToolButton* labelledButton(const QString& text, const QString& iconName, const QString& tip);

/// One row of a form. Its fields and lists share the width that its labels leave.
QWidget* sideBySide(std::initializer_list<QWidget*> parts);

/// `field` with a unit or a small button after it, in a column of one width.
QWidget* followedBy(QWidget* field, QWidget* tail);

/// Two lines that sum a form up, or say what is wrong with it.
QLabel* verdictLabel();
void showVerdict(QLabel& label, const QString& text, bool isFault);

/// "2.5 s", "6 min 23 s" or "2 h 5 min".
QString spanText(double seconds);

/// For an estimate: "a few seconds", "about 40 s", "about 6 min" or "about 2.5 h".
QString roughSpanText(double seconds);

} // namespace volery
