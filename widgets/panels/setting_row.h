#pragma once

#include "widgets/panels/setting.h"

#include <QObject>

class QGridLayout;
class QLabel;
class QToolButton;

namespace volery {

class Control;
class Document;

/// One line of a panel: a setting's caption, control, unit and reset button, tied to the document.
class SettingRow : public QObject {
public:
    static constexpr int columns = 4;

    /// Appends the row to `grid`, whose widget comes to own it.
    SettingRow(Setting setting, Document& document, QGridLayout& grid);

    /// Shows the value in force.
    void refresh();

private:
    bool isSet() const;
    QStringList overridingGroups() const;
    QString notes(bool driven) const;

    Setting setting_;
    Document& document_;
    QLabel* caption_;
    Control* control_;
    QToolButton* reset_ = nullptr;
};

} // namespace volery
