#include "widgets/panels/setting_row.h"

#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/document/document.h"
#include "widgets/panels/ramp_button.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace volery {

namespace {

constexpr int widestCaption = 150;

QLabel* unitLabel(const Setting& setting, const std::string& path)
{
    QLabel* label = plainLabel(needsRestart(path) ? QObject::tr("on reset")
                                                  : QString::fromStdString(setting.schema.unit),
                               "quiet");
    label->setFont(scaledFont(label->font(), 0.85));
    return label;
}

} // namespace

SettingRow::SettingRow(Setting setting, Document& document, QGridLayout& grid)
    : QObject(grid.parentWidget())
    , setting_(std::move(setting))
    , document_(document)
    , caption_(plainLabel())
{
    caption_->setText(
        caption_->fontMetrics().elidedText(setting_.caption, Qt::ElideRight, widestCaption));
    const int row = grid.rowCount();
    const bool isTall = setting_.entry == Setting::Entry::Paragraph;
    grid.addWidget(caption_, row, 0, isTall ? Qt::AlignTop : Qt::Alignment());

    auto* controls = new QHBoxLayout;
    controls->setSpacing(4);
    grid.addLayout(controls, row, 1);
    if (setting_.axes == 0)
        controls->addWidget(addPart({}));
    for (int axis = 0; axis < setting_.axes; ++axis)
        controls->addWidget(addPart(QChar("xyz"[axis])), 1);

    grid.addWidget(unitLabel(setting_, firstPath(setting_.path)), row, 2);
    if (!setting_.behaviour.empty()
        || (setting_.schema.optional && setting_.schema.type != ParameterType::Choice))
        addResetButton(grid, row);
    if (holdsNumbers(setting_) && setting_.items.size() <= 1) {
        ramp_ = new RampButton(setting_, document_);
        ramp_->setObjectName("ramp " + QString::fromStdString(firstPath(setting_.path)));
        grid.addWidget(ramp_, row, 4);
    }
}

void SettingRow::refresh()
{
    bool driven = false;
    for (const Part& part : parts_)
        driven = display(part) == Control::ValueState::Driven || driven;
    if (reset_)
        reset_->setVisible(isSet());
    if (ramp_)
        ramp_->refresh();

    if (const BehaviourSchema* behaviour
        = findSchema(document_.inForce(), document_.schemas(), setting_.behaviour)) {
        parts_.front().control->confine(reachOf(setting_, document_.inForce(), *behaviour));
        if (setting_.group)
            setRole(*caption_, isSet() ? "overridden" : "");
        else
            setRole(*caption_, overridingGroups().isEmpty() ? "" : "varied");
    }

    const QString help = QString::fromStdString(setting_.schema.help);
    const QString tip = plainTip(help + "\n" + notes(driven));
    const auto explain = [&](QWidget& widget) {
        widget.setToolTip(tip);
        widget.setStatusTip(help);
    };
    explain(*caption_);
    for (const Part& part : parts_)
        explain(*part.control);
}

void SettingRow::detach()
{
    for (const Part& part : parts_)
        disconnect(part.control, &Control::requested, this, nullptr);
}

Control* SettingRow::addPart(const QString& axis)
{
    const std::string key = setting_.path + (axis.isEmpty() ? "" : "." + axis.toStdString());
    Control* control = Control::make(setting_, axis);
    control->setObjectName(QString::fromStdString(firstPath(key)));
    connect(control, &Control::requested, this,
            [this, key](const Value& value) { request(key, value); });
    connect(control, &Control::misread, &document_, &Document::refused);
    connect(control, &Control::gestureBegan, this, [this] { document_.beginGesture(undoText()); });
    connect(control, &Control::gestureEnded, this, [this] { document_.endGesture(); });
    connect(control, &Control::gestureCancelled, this, [this] { document_.cancelGesture(); });
    // A slider that was dragged to a refused value can go back only once it is let go.
    for (const auto signal : {&Control::gestureEnded, &Control::gestureCancelled})
        connect(control, signal, this, &SettingRow::refresh);
    parts_.push_back({control, key});
    return control;
}

void SettingRow::addResetButton(QGridLayout& grid, int row)
{
    reset_ = new QToolButton;
    reset_->setObjectName("reset " + QString::fromStdString(firstPath(setting_.path)));
    const bool unsets = setting_.schema.optional && !setting_.group;
    reset_->setIcon(icon(unsets ? "close" : "revert"));
    reset_->setIconSize({13, 13});
    reset_->setFixedSize(19, 19);
    reset_->setFocusPolicy(Qt::TabFocus);
    reset_->setToolTip(setting_.group ? tr("Use the value for all agents")
                       : unsets       ? tr("Leave it unset")
                                      : tr("Use the default"));
    QSizePolicy policy = reset_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(policy);
    connect(reset_, &QToolButton::clicked, this, [this] { request(setting_.path, {}); });
    grid.addWidget(reset_, row, 3);
}

void SettingRow::request(const std::string& key, const Value& value)
{
    const Scenario& scenario = document_.inForce();
    SetValues edit;
    const auto add = [&](const ItemReference* item, const std::string& path) {
        if (setting_.assign) {
            std::ranges::move(setting_.assign(scenario, item, path, value),
                              std::back_inserter(edit.assignments));
        } else {
            edit.assignments.push_back({path, value});
        }
    };
    if (setting_.items.empty())
        add(nullptr, key);
    for (const ItemReference& item : setting_.items) {
        if (contains(scenario, item))
            add(&item, pathIn(item, key));
    }
    if (!edit.assignments.empty())
        document_.edit(edit, undoText());
    refresh();
}

QString SettingRow::undoText() const
{
    return tr("Set %1").arg(
        inTitleCase(setting_.undoName.isEmpty() ? setting_.caption : setting_.undoName));
}

std::string SettingRow::firstPath(const std::string& key) const
{
    return setting_.items.empty() ? key : pathIn(setting_.items.front(), key);
}

/// Nothing while an event has yet to insert the item, or has removed it.
std::optional<Value> SettingRow::valueIn(const Scenario& scenario, const std::string& key,
                                         std::size_t item) const
{
    const std::vector<ItemReference>& items = setting_.items;
    if (!items.empty() && !contains(scenario, items[item]))
        return std::nullopt;
    try {
        return valueAt(scenario, document_.schemas(),
                       items.empty() ? key : pathIn(items[item], key));
    } catch (const InputError&) {
        // The path of an axis names nothing while the vector, or that axis of it, is unset.
        return setting_.schema.optional ? std::optional(Value{}) : std::nullopt;
    }
}

Control::ValueState SettingRow::display(const Part& part)
{
    using enum Control::ValueState;
    const auto value = valueIn(document_.inForce(), part.key);
    part.control->setEnabled(value.has_value());
    if (!value)
        return Plain;
    for (std::size_t item = 1; item < setting_.items.size(); ++item) {
        if (valueIn(document_.inForce(), part.key, item) != value) {
            part.control->display({}, Mixed);
            return Mixed;
        }
    }
    const auto valueState = value == valueIn(document_.setUp(), part.key) ? Plain : Driven;
    part.control->display(*value, valueState);
    return valueState;
}

bool SettingRow::isSet() const
{
    const Scenario& scenario = document_.inForce();
    if (setting_.behaviour.empty()) {
        for (std::size_t item = 0; item == 0 || item < setting_.items.size(); ++item) {
            const Value value = valueIn(scenario, setting_.path, item).value_or(Value{});
            if (value != Value{} && value != Value{std::string()})
                return true;
        }
        return false;
    }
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
                          schema.optional
                              ? tr("none, which an empty field brings back")
                              : numberText(std::get<double>(
                                               defaultOf(schema, document_.inForce().world).data),
                                           6));
    }
    if (needsRestart(firstPath(setting_.path)))
        lines << tr("It shapes the start, so reset the run to see its whole effect.");
    if (driven)
        lines << tr("A ramp or an event has set it. Changing it by hand removes its ramp.");
    if (const QStringList groups = overridingGroups(); !groups.isEmpty())
        lines << tr("Overridden by %1.").arg(groups.join(", "));
    if (setting_.items.size() <= 1)
        lines << tr("Path: %1").arg(QString::fromStdString(firstPath(setting_.path)));
    return lines.join('\n');
}

} // namespace volery
