// Couzin, Krause, Franks and Levin (2005), Fig. 1.

#include "study.h"
#include "trials.h"

#include <fmt/core.h>

namespace volery::validation {
namespace {

/// How one run ended.
struct Journey {
    double cosine = 0; ///< Of the angle between the group's course and +x, which the informed want.
    double elongation = 0;
    bool split = false;
};

struct Score {
    double accuracy = 0;
    double elongation = 0;
};

struct Point {
    int agents = 0;
    int informed = 0;
    Score published;
    Score measured;
    double splitShare = 0;
};

Journey journeyOf(Runner& runner)
{
    const std::vector<double> before = readingsAt(runner, runner.setUp().steps - 50);
    const std::vector<double> after = readingsAt(runner, runner.setUp().steps);
    return {unit(Vec2{after[0] - before[0], after[1] - before[1]}).x(), after[2], after[3] > 1};
}

void measure(Point& point, int seeds)
{
    const Scenario scenario = example(
        "leadership", {fmt::format("group.informed.count={}", point.informed),
                       fmt::format("group.uninformed.count={}", point.agents - point.informed),
                       fmt::format("world.size=[{0}, {0}]", std::sqrt(point.agents))});
    std::vector<Journey> journeys
        = overSeeds(scenario, seeds, {"centre_x", "centre_y", "elongation", "clusters"}, journeyOf);
    point.splitShare = meanOf(journeys, &Journey::split);
    std::erase_if(journeys, std::mem_fn(&Journey::split));
    point.measured = {1 - std::sqrt(1 - meanOf(journeys, &Journey::cosine)),
                      meanOf(journeys, &Journey::elongation)};
}

/// The finding at the point where `gap` is widest. A gap that is not a number is the widest of all.
template <typename Gap>
Finding widest(const std::string& subject, const std::vector<Point>& points, const Gap& gap,
               std::optional<double> atMost)
{
    const Point worst = std::ranges::max(points, {}, [&](const Point& point) {
        return std::isnan(gap(point)) ? HUGE_VAL : gap(point);
    });
    return {.subject = fmt::format("{} ({} of {})", subject, worst.informed, worst.agents),
            .value = gap(worst),
            .atMost = atMost};
}

std::vector<Finding> findingsOf(const std::vector<Point>& points)
{
    const auto accuracyGap = [](const Point& point) {
        return std::abs(point.measured.accuracy - point.published.accuracy);
    };
    const auto elongationGap = [](const Point& point) {
        return 100 * std::abs(point.measured.elongation / point.published.elongation - 1);
    };
    std::vector<Finding> findings;
    std::vector<Point> many;
    std::vector<Point> few;
    for (const Point& point : points) {
        (point.informed >= 5 ? many : few).push_back(point);
        if (point.agents != 100 || point.informed != 10)
            continue;
        findings.push_back({"Accuracy with 10 of 100 informed",
                            fmt::format("{}", point.published.accuracy), point.measured.accuracy});
        findings.push_back({"Elongation with 10 of 100 informed",
                            fmt::format("{}", point.published.elongation),
                            point.measured.elongation});
    }

    findings.push_back(
        widest("5 or more informed: widest gap in accuracy", many, accuracyGap, 0.06));
    findings.push_back(
        widest("5 or more informed: widest gap in elongation, in %", many, elongationGap, 15));
    if (!few.empty()) {
        findings.push_back(widest("Fewer informed: widest gap in accuracy", few, accuracyGap, {}));
        findings.push_back(
            widest("Fewer informed: widest gap in elongation, in %", few, elongationGap, {}));
    }
    findings.push_back(
        widest("Largest share of groups that split", points, std::mem_fn(&Point::splitShare), {}));
    return findings;
}

bool isQuick(const Point& point)
{
    return point.agents == 10 ? point.informed >= 5 : point.agents <= 100 && point.informed == 10;
}

} // namespace

Results leadership(Effort effort)
{
    std::vector<Point> points;
    std::string data = "# agents informed published:accuracy,elongation ours:accuracy,elongation\n";
    for (const std::vector<double>& row : publishedRows("couzin2005.csv")) {
        Point point{static_cast<int>(row.at(0)), static_cast<int>(row.at(1)), {row[2], row.at(3)}};
        if (effort == Effort::Quick && !isQuick(point))
            continue;
        measure(point, effort == Effort::Full ? 100 : 40);
        points.push_back(point);
        data += fmt::format("{} {} {} {} {:.4f} {:.4f}\n", point.agents, point.informed,
                            point.published.accuracy, point.published.elongation,
                            point.measured.accuracy, point.measured.elongation);
    }
    return {findingsOf(points), {{"leadership", data}}};
}

} // namespace volery::validation
