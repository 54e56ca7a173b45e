#include "volery/sweep/sweep_difference.h"

#include "volery/run/provenance.h"

namespace volery {

std::vector<std::string> differences(const Sweep& a, Scenario scenarioOfA, const Sweep& b,
                                     Scenario scenarioOfB)
{
    std::vector<std::string> keys;
    const auto compare = [&](const char* key, auto member) {
        if (a.*member != b.*member)
            keys.emplace_back(key);
    };
    compare("steps", &Sweep::steps);
    compare("seed", &Sweep::seed);
    compare("replicates", &Sweep::replicates);
    compare("measure", &Sweep::measure);
    compare("average_from", &Sweep::averageFrom);
    compare("every", &Sweep::every);
    compare("stop_when", &Sweep::stopWhen);
    compare("time_series", &Sweep::timeSeries);
    compare("what it varies", &Sweep::axes);
    compare("what it derives", &Sweep::derived);
    scenarioOfA.seed = scenarioOfB.seed; // the sweep's own is in force
    if (!takeSameSteps(std::move(scenarioOfA), std::move(scenarioOfB)))
        keys.emplace_back("its scenario");
    return keys;
}

bool makeSameRuns(const Experiment& a, const Experiment& b)
{
    return a.variedPictures() == b.variedPictures()
        && differences(a.sweep(), a.scenarioAsGiven(), b.sweep(), b.scenarioAsGiven()).empty();
}

} // namespace volery
