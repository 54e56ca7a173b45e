#pragma once

#include "../scenario/scratch_folder.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/sweep/loading.h"
#include "volery/sweep/results.h"
#include "volery/sweep/run_sweep.h"

#include <gmock/gmock.h>

namespace volery {

/// Sweeps of a small flock in a hall with a door, a block and an exit.
class SweepTest : public testing::Test {
protected:
    void SetUp() override
    {
        folder.write("hall.toml", R"(steps = 10
world = { size = [300, 200], edges = "reflect" }
group = [{ name = "all", count = 20, region = { shape = "circle", centre = [60, 100], radius = 40 } }]
zone = [{ name = "out", kind = "exit", shape = "rectangle", centre = [290, 100], size = [20, 200] }]
wall = [{ name = "door", shape = "doorway", points = [[200, 0], [200, 200]], width = 50 },
        { name = "block", shape = "circle", centre = [60, 100], radius = 5 }]
)");
    }

    static const Schemas& schemas() { return Catalogue::installed().schemas(); }

    /// The first line of `toml` is line 2 of the file.
    Experiment experimentOf(const std::string& toml)
    {
        folder.write("study.toml", "scenario = \"hall.toml\"\n" + toml);
        const LoadedExperiment loaded = loadExperiment(folder.path() / "study.toml", schemas());
        loaded.check(1);
        return loaded.experiment;
    }

    /// Into the folder "out".
    SweepOutcome conduct(const std::string& toml, const SweepOptions& options = {.threads = 1})
    {
        SweepFolder results(out(), experimentOf(toml));
        return runSweep(results, Catalogue::installed(), options);
    }

    static std::unique_ptr<SweepResults> resultsIn(const std::filesystem::path& path)
    {
        auto results = std::make_unique<SweepResults>(path, schemas());
        while (!results->catchUp()) {
        }
        return results;
    }

    /// The message of the InputError that `action` must throw.
    static std::string refusalOf(const std::function<void()>& action)
    {
        try {
            action();
        } catch (const InputError& error) {
            return error.what();
        }
        return "It was not refused.";
    }

    std::filesystem::path out() const { return folder.path() / "out"; }

    ScratchFolder folder;
};

} // namespace volery
