// Vicsek et al. (1995), Fig. 2, and the jump under vectorial noise of Grégoire and Chaté (2004).

#include "study.h"
#include "trials.h"

#include <fmt/core.h>

#include <numbers>

namespace volery::validation {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// Polarisation, by the size of the noise.
using Curve = std::map<double, double>;

/// Each size has runs of its own, from the example's start. `scale` is the size of `noise = 1`.
Curve curveOf(const std::string& name, const std::vector<double>& sizes, double scale, int seeds)
{
    const auto order = [](Runner& runner) { return settledMeans(runner, runner.setUp().steps)[0]; };
    Curve curve;
    for (const double size : sizes) {
        const Scenario scenario = example(name, {fmt::format("noise={}", size / scale)});
        curve[size] = meanOf(overSeeds(scenario, seeds, {"polarisation"}, order), std::identity());
    }
    return curve;
}

std::string dataOf(const Curve& curve)
{
    std::string text = "# noise polarisation\n";
    for (const auto& [size, order] : curve)
        text += fmt::format("{} {:.4f}\n", size, order);
    return text;
}

/// How far the curve falls to each point from the one before.
Curve fallsOf(const Curve& curve)
{
    Curve falls;
    for (auto point = std::next(curve.begin()); point != curve.end(); ++point)
        falls[point->first] = std::prev(point)->second - point->second;
    return falls;
}

void angular(Results& results, Effort effort)
{
    const Curve curve
        = effort == Effort::Full
            ? curveOf("vicsek", {0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, fullTurn}, fullTurn, 20)
            : curveOf("vicsek", {1, 2, 3, 4, fullTurn}, fullTurn, 4);
    results.data["vicsek-angular"] = dataOf(curve);

    std::vector<Finding>& findings = results.findings;
    findings.push_back({"Angular: polarisation at η = 1", "ordered", curve.at(1), 0.9});
    for (const std::vector<double>& row : publishedRows("vicsek1995.csv"))
        findings.push_back({fmt::format("Angular: polarisation at η = {}", row.at(0)),
                            fmt::format("about {}", row.at(1)), curve.at(row[0])});

    const auto agents = static_cast<double>(example("vicsek").groups.front().count);
    const double chance = std::sqrt(std::numbers::pi / (4 * agents));
    findings.push_back({"Angular: polarisation at η = 2π", fmt::format("{:.3g} by chance", chance),
                        curve.at(fullTurn), 0.9 * chance, 1.1 * chance});
    const Curve falls = fallsOf(curve);
    findings.push_back({"Angular: least fall from one η to the next", "a steady fall",
                        std::ranges::min_element(falls, {}, &Curve::value_type::second)->second,
                        0});
}

void vectorial(Results& results, Effort effort)
{
    const Curve curve
        = effort == Effort::Full ? curveOf(
              "vicsek-jump", {0.5, 0.54, 0.58, 0.59, 0.6, 0.61, 0.62, 0.63, 0.64, 0.66, 0.7}, 1, 6)
                                 : curveOf("vicsek-jump", {0.58, 0.66}, 1, 1);
    results.data["vicsek-vectorial"] = dataOf(curve);

    std::vector<Finding>& findings = results.findings;
    findings.push_back({"Vectorial: polarisation at noise 0.58", "ordered", curve.at(0.58), 0.7});
    findings.push_back(
        {"Vectorial: polarisation at noise 0.66", "disordered", curve.at(0.66), {}, 0.1});
    const Curve falls = fallsOf(curve);
    const auto [noise, fall] = *std::ranges::max_element(falls, {}, &Curve::value_type::second);
    findings.push_back({fmt::format("Vectorial: greatest fall, from noise {} to {}",
                                    std::prev(curve.find(noise))->first, noise),
                        "a jump", fall});
}

} // namespace

Results vicsek(Effort effort)
{
    Results results;
    angular(results, effort);
    vectorial(results, effort);
    return results;
}

} // namespace volery::validation
