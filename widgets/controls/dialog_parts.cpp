#include "widgets/controls/dialog_parts.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include <cmath>

namespace volery {

QComboBox* choiceList(const QString& name, const QString& tip, const QStringList& choices)
{
    auto* list = new QComboBox;
    list->setAccessibleName(name);
    list->setToolTip(plainTip(tip));
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMaxVisibleItems(24);
    list->addItems(choices);
    return list;
}

QCheckBox* tickBox(const QString& text, const QString& tip)
{
    auto* box = new QCheckBox(text);
    box->setAccessibleName(QString(text).remove('&'));
    box->setToolTip(plainTip(tip));
    return box;
}

QToolButton* labelledButton(const QString& text, const QString& iconName, const QString& tip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setIcon(icon(iconName));
    button->setToolTip(tip);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // A click must not leave the space bar with the button.
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QWidget* sideBySide(std::initializer_list<QWidget*> parts)
{
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    for (QWidget* part : parts) {
        const bool stretches = qobject_cast<QLineEdit*>(part) || qobject_cast<QComboBox*>(part);
        row->addWidget(part, stretches ? 1 : 0);
    }
    row->parentWidget()->setFocusPolicy(Qt::TabFocus);  // Or its label's key would do nothing.
    row->parentWidget()->setFocusProxy(*parts.begin()); // It would take on any later policy.
    return row->parentWidget();
}

QWidget* followedBy(QWidget* field, QWidget* tail)
{
    tail->setMinimumWidth(tail->fontMetrics().horizontalAdvance(QObject::tr("frames/s")) + 2);
    return sideBySide({field, tail});
}

QLabel* verdictLabel()
{
    QLabel* label = plainLabel();
    label->setObjectName("verdict");
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setMinimumHeight(2 * label->fontMetrics().lineSpacing() + 2);
    return label;
}

void showVerdict(QLabel& label, const QString& text, bool isFault)
{
    label.setText(text);
    setRole(label, isFault ? "fault" : "quiet");
}

QString spanText(double seconds)
{
    if (seconds < 9.95)
        return QObject::tr("%1 s").arg(seconds, 0, 'f', 1);
    const qint64 whole = std::llround(seconds);
    if (whole < 60)
        return QObject::tr("%1 s").arg(whole);
    if (whole < 3600)
        return QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
    return QObject::tr("%1 h %2 min").arg(countText(whole / 3600)).arg(whole / 60 % 60);
}

QString roughSpanText(double seconds)
{
    if (seconds < 7.5)
        return QObject::tr("a few seconds");
    if (seconds < 90)
        return QObject::tr("about %1 s").arg(5 * std::round(seconds / 5));
    if (seconds < 90 * 60)
        return QObject::tr("about %1 min").arg(std::round(seconds / 60));
    const double hours = seconds / 3600;
    return hours < 48 ? QObject::tr("about %1 h").arg(numberText(hours, 2))
                      : QObject::tr("about %1 days").arg(numberText(hours / 24, 2));
}

} // namespace volery
