#include "widgets/panels/setting_row.h"

#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"
#include "widgets/document/document.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"
#include "widgets/panels/controls.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace volery {

namespace {

constexpr int widestCaption = 150;

/// Nothing while an event has yet to insert the item, or has removed it.
std::optional<Value> valueIn(const Scenario& scenario, const Schemas& schemas,
                             const std::string& path)
{
    if (!namesValue(scenario, schemas, path))
        return std::nullopt;
    return valueAt(scenario, schemas, path);
}

QLabel* unitLabel(const Setting& setting)
{
    QLabel* label
        = plainLabel(needsRestart(setting.path) ? QObject::tr("on reset")
                                                : QString::fromStdString(setting.schema.unit),
                     "quiet");
    QFont small = label->font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    label->setFont(small);
    return label;
}

} // namespace

SettingRow::SettingRow(Setting setting, Document& document, QGridLayout& grid)
    : QObject(grid.parentWidget())
    , setting_(std::move(setting))
    , document_(document)
    , caption_(plainLabel())
    , control_(Control::make(setting_))
{
    caption_->setText(
        caption_->fontMetrics().elidedText(setting_.caption, Qt::ElideRight, widestCaption));
    control_->setObjectName(QString::fromStdString(setting_.path));
    connect(control_, &Control::requested, this,
            [this](const Value& value) { document_.set(setting_.path, value); });
    connect(control_, &Control::misread, &document, &Document::refused);

    const int row = grid.rowCount();
    grid.addWidget(caption_, row, 0);
    grid.addWidget(control_, row, 1);
    grid.addWidget(unitLabel(setting_), row, 2);
    if (setting_.behaviour.empty())
        return;

    reset_ = new QToolButton;
    reset_->setObjectName("reset " + control_->objectName());
    const bool unsets = setting_.schema.optional && !setting_.group;
    reset_->setIcon(icon(unsets ? "close" : "revert"));
    reset_->setIconSize({13, 13});
    reset_->setFocusPolicy(Qt::TabFocus);
    reset_->setToolTip(setting_.group ? tr("Use the value for all agents")
                       : unsets       ? tr("Leave it unset")
                                      : tr("Use the default"));
    QSizePolicy policy = reset_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(policy);
    connect(reset_, &QToolButton::clicked, this, [this] { document_.set(setting_.path, {}); });
    grid.addWidget(reset_, row, 3);
}

void SettingRow::refresh()
{
    const auto value = valueIn(document_.inForce(), document_.schemas(), setting_.path);
    control_->setEnabled(value.has_value());
    if (!value)
        return;
    const bool driven = value != valueIn(document_.setUp(), document_.schemas(), setting_.path);
    control_->display(*value, driven);

    const bool set = isSet();
    if (setting_.group)
        setRole(*caption_, set ? "overridden" : "");
    else
        setRole(*caption_, overridingGroups().isEmpty() ? "" : "varied");
    if (reset_)
        reset_->setVisible(set);

    const QString help = QString::fromStdString(setting_.schema.help);
    const QString tip = plainTip(help + "\n" + notes(driven));
    for (QWidget* widget : std::array<QWidget*, 2>{caption_, control_}) {
        widget->setToolTip(tip);
        widget->setStatusTip(help);
    }
}

bool SettingRow::isSet() const
{
    const Scenario& scenario = document_.inForce();
    const auto group = std::ranges::find(scenario.groups, setting_.group, &Group::id);
    return findParameter(group == scenario.groups.end() ? scenario.parameters : group->parameters,
                         setting_.behaviour, setting_.schema.key);
}

QStringList SettingRow::overridingGroups() const
{
    QStringList names;
    for (const Group& group : document_.inForce().groups) {
        if (findParameter(group.parameters, setting_.behaviour, setting_.schema.key))
            names << QString::fromStdString(group.name);
    }
    return names;
}

QString SettingRow::notes(bool driven) const
{
    const ParameterSchema& schema = setting_.schema;
    QStringList lines;
    if (schema.type <= ParameterType::Integer && schema.allowed.max > schema.allowed.min) {
        lines << tr("From %1 to %2; the default is %3.")
                     .arg(numberText(schema.allowed.min, 6), numberText(schema.allowed.max, 6),
                          schema.optional ? tr("none, which an empty field brings back")
                                          : numberText(schema.initial, 6));
    }
    if (needsRestart(setting_.path))
        lines << tr("It shapes the start, so reset the run to see its whole effect.");
    if (driven)
        lines << tr("A ramp or an event has set it. Changing it by hand removes its ramp.");
    if (const QStringList groups = overridingGroups(); !groups.isEmpty())
        lines << tr("Overridden by %1.").arg(groups.join(", "));
    lines << tr("Path: %1").arg(QString::fromStdString(setting_.path));
    return lines.join('\n');
}

} // namespace volery
