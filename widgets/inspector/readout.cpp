#include "widgets/inspector/readout.h"

#include "volery/engine/compiled_scenario.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/scene/frame_builder.h"
#include "widgets/scene/inspection_legend.h"

#include <QCoreApplication>

#include <numbers>

namespace volery {

namespace {

using Kind = ReadoutLine::Kind;
using Sign = ReadoutLine::Sign;

QString tr(const char* text)
{
    return QCoreApplication::translate("Readout", text);
}

QString fixed(double value, int decimals)
{
    QString text = QString::number(value, 'f', decimals);
    return text.toDouble() == 0 ? text.remove('-') : text;
}

QString degrees(double radians)
{
    return fixed(radians * 180 / std::numbers::pi, 1) + "°";
}

QString helpOf(const std::string& limit)
{
    static const std::map<std::string_view, const char*> texts{
        {"events", "What the events of this step do to its velocity, before it steers"},
        {"normalising", "The rules give a direction only, so their sum is brought to its speed"},
        {"noise", "The random turn that this very step will draw"},
        {"turn limit", "What is taken back because it cannot turn so far in one step"},
        {"speed limits", "What keeps its speed between the lowest and the highest"},
        {"swerve", "What keeps it from a wall, an obstacle or an edge that would remove it"},
        {"contact", "What meeting a wall, an obstacle or an edge does in this step"},
        {"held back", "It takes a random heading if the cell that it makes for is not free"},
        {SteeringBreakdown::unexplained,
         "What the behaviour changes without showing an arrow for it"}};
    const auto found = texts.find(limit);
    return found == texts.end() ? QString() : tr(found->second);
}

class ReadoutBuilder {
public:
    explicit ReadoutBuilder(const FrameData& frameData)
        : state_(*frameData.request.state)
        , style_(*frameData.request.style)
        , dimensions_(state_.scenario->world.dimensions())
    {
    }

    std::vector<ReadoutLine> lines;

    void addValues(int row)
    {
        const Agents& agents = state_.agents;
        const Group& group = state_.scenario->groups[agents.group[row]];
        const Vec3 heading = widened(agents.heading[row]);
        lines.push_back({Kind::Plain,
                         tr("Group"),
                         {QString::fromStdString(group.name).simplified()},
                         {},
                         Sign::Dot,
                         toQColor(colourOf(group, style_))});
        addValue(tr("Age"), numberText(state_.time - agents.birthTime[row], 6),
                 tr("The time since it appeared"));
        lines.push_back({Kind::Plain, tr("Position"),
                         components(state_.position(row),
                                    1 + (state_.scenario->world.size.x() < 100 ? 2 : 0))});
        addValue(tr("Speed"), numberText(length(widened(agents.velocity[row])), 4),
                 tr("In length/time"));
        addValue(tr("Heading"), degrees(std::atan2(heading.y(), heading.x())),
                 tr("Anticlockwise from +x"));
        if (dimensions_ == 3)
            addValue(tr("Climb"), degrees(std::atan2(heading.z(), length(flat(heading)))),
                     tr("Its heading's angle above the horizontal"));
        const std::vector<ColumnSchema>& columns
            = state_.compiled->behaviour->declaration().columns;
        for (std::size_t column = 0; column < columns.size(); ++column)
            addValue(captionOf(columns[column].name), numberText(agents.own[column][row], 4),
                     QString::fromStdString(columns[column].help));
    }

    void addBreakdown(const SteeringBreakdown& breakdown)
    {
        double largest = std::max(length(breakdown.velocity), length(breakdown.next));
        for (const SteeringBreakdown::Term& rule : breakdown.rules)
            largest = std::max(largest, length(rule.vector));
        // The same for a whole column, so that it can be added up by eye.
        decimals_
            = std::clamp((dimensions_ == 2 ? 4 : 3)
                             - int(std::log10(std::max(largest, 1e-9)) + (largest < 1 ? -1 : 0)),
                         0, dimensions_ == 2 ? 5 : 4);

        QStringList columns = QStringList{"x", "y", "z"}.first(dimensions_) << tr("size");
        lines.push_back({Kind::Heading, tr("Next step"), columns,
                         breakdown.steersHeading
                             ? tr("Velocities, in length/time. Each rule is its share of the "
                                  "desired direction, times the speed.")
                             : tr("Changes of velocity over one step, in length/time.")});
        for (const SteeringBreakdown::Term& rule : breakdown.rules)
            addTerm(rule, Sign::Arrow, style_.ink(rule.colour), {});
        for (const SteeringBreakdown::Term& limit : breakdown.limits)
            addTerm(limit, Sign::Dashes, style_.limit, helpOf(limit.name));

        ReadoutLine result{Kind::Total,
                           tr("Result"),
                           sized(breakdown.change()),
                           tr("The change of velocity that the next step makes"),
                           Sign::Arrow,
                           toQColor(style_.result)};
        ReadoutLine next{Kind::Total, tr("Next velocity"), sized(breakdown.next),
                         tr("The velocity that it has after the step")};
        if (breakdown.steersHeading)
            lines.insert(lines.end(), {next,
                                       {Kind::Plain,
                                        tr("− Velocity now"),
                                        sized(breakdown.velocity),
                                        {},
                                        Sign::Arrow,
                                        toQColor(style_.highlight)},
                                       result});
        else
            lines.insert(
                lines.end(),
                {result, {Kind::Plain, tr("+ Velocity now"), sized(breakdown.velocity)}, next});

        // Remarks come and go, so they are last, where they move no other line.
        for (const SteeringBreakdown::Term& rule : breakdown.rules) {
            if (rule.asked != rule.vector)
                lines.push_back({Kind::Note, tr("The force limit cuts %1 to %2%")
                                                 .arg(captionOf(rule.name).toLower())
                                                 .arg(std::floor(100 * length(rule.vector)
                                                                 / length(rule.asked)))});
        }
        if (breakdown.isRemoved)
            lines.push_back({Kind::Note, tr("What it meets in this step removes it")});
    }

    void addPerception(const SteeringBreakdown& breakdown)
    {
        if (!breakdown.sights.empty())
            lines.push_back(
                {Kind::Heading, tr("Neighbours"), {tr("radius"), tr("view"), tr("seen")}});
        for (const SteeringBreakdown::Sight& sight : breakdown.sights) {
            QString name = captionOf(sight.radiusKey);
            if (name.endsWith(" radius"))
                name.chop(7);
            lines.push_back({Kind::Plain,
                             name,
                             {numberText(sight.radius, 4), numberText(sight.fieldOfView, 4) + "°",
                              countText(qint64(sight.count))},
                             tr("Those that it perceives within this radius. Where the radii "
                                "bound zones, each neighbour counts for one zone alone"),
                             Sign::Perimeter,
                             toQColor(style_.ink(sight.colour, true))});
        }
        if (!breakdown.sensors.empty())
            lines.push_back(
                {Kind::Heading, tr("Sensors"), {tr("angle"), tr("reach"), tr("reading")}});
        for (const Explanation::Sensor& sensor : breakdown.sensors) {
            const Vec2 heading = flat(breakdown.heading);
            const Vec2 offset = flat(sensor.offset);
            lines.push_back({Kind::Plain,
                             QString::fromStdString(sensorName(breakdown, sensor)),
                             {degrees(std::atan2(cross(heading, offset), dot(heading, offset))),
                              numberText(length(offset), 4),
                              sensor.reading ? numberText(*sensor.reading, 4) : tr("blocked")},
                             tr("A sensor in or behind a wall, or outside the world, is blocked"),
                             Sign::Dot,
                             toQColor(sensorColour(breakdown, sensor, style_))});
        }
    }

private:
    void addValue(const QString& label, const QString& value, const QString& help)
    {
        lines.push_back({Kind::Plain, label, {value}, help});
    }

    QStringList components(const Vec3& vector, int decimals) const
    {
        QStringList cells;
        for (int axis = 0; axis < dimensions_; ++axis)
            cells << fixed(vector[axis], decimals);
        return cells;
    }

    QStringList sized(const Vec3& vector) const
    {
        return components(vector, decimals_) << fixed(length(vector), decimals_);
    }

    void addTerm(const SteeringBreakdown::Term& term, Sign sign, Colour colour, const QString& help)
    {
        const bool isIdle = term.vector == Vec3{};
        lines.push_back({isIdle ? Kind::Idle : Kind::Plain, captionOf(term.name),
                         isIdle ? QStringList{"0"} : sized(term.vector), help, sign,
                         toQColor(colour)});
    }

    const State& state_;
    const SceneStyle& style_;
    int dimensions_;
    int decimals_ = 0;
};

} // namespace

std::vector<ReadoutLine> readoutOf(const FrameData& frameData)
{
    const Inspection& inspection = *frameData.inspection;
    ReadoutBuilder builder(frameData);
    builder.addValues(*inspection.row);
    if (inspection.agent) {
        builder.addPerception(*inspection.agent);
        builder.addBreakdown(*inspection.agent);
    }
    return std::move(builder.lines);
}

} // namespace volery
