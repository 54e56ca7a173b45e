#include "sweeps.h"
#include "volery/scenario/assignments.h"
#include "volery/sweep/results.h"

namespace volery {
namespace {

class ExampleSweeps : public SweepTest {
protected:
    /// The means of one quantity, with fewer replicates and with these values in place of each
    /// axis's.
    std::vector<double> meansOf(const std::string& name, const std::vector<std::string>& axes,
                                std::size_t quantity)
    {
        const Experiment whole = loadExperiment(findSweep(name), schemas()).experiment;
        Sweep sweep = whole.sweep();
        sweep.replicates = 3;
        for (std::size_t axis = 0; axis < axes.size(); ++axis)
            sweep.axes[axis][0].levels = readLevels(parseValue(axes[axis]));
        SweepFolder target(out(), Experiment(sweep, whole.scenario(), schemas()));
        EXPECT_EQ(runSweep(target, Catalogue::installed()).progress.counts,
                  (RunCounts{target.experiment().runs(), 0, 0}));

        SweepResults results(out(), schemas());
        results.catchUp();
        std::vector<double> means(target.experiment().combinations());
        for (std::int64_t combination = 0; combination < std::ssize(means); ++combination)
            means[combination]
                = results.summaryOf(combination)->statistics[quantity].mean().value();
        return means;
    }
};

using testing::AllOf;
using testing::ElementsAre;
using testing::Gt;
using testing::Lt;

TEST_F(ExampleSweeps, AllLoadWithTitlesAndWithoutWarnings)
{
    EXPECT_EQ(exampleSweeps().size(), 4);
    for (const Example& example : exampleSweeps()) {
        const LoadedExperiment loaded = loadExperiment(example.file, schemas());
        loaded.check();
        EXPECT_THAT(loaded.warnings, testing::IsEmpty());
        EXPECT_NE(loaded.experiment.sweep().title, "");
    }
}

TEST_F(ExampleSweeps, NoiseEndsOrderAtEverySize)
{
    EXPECT_THAT(meansOf("vicsek-noise", {"[0.1, 1]"}, 0),
                ElementsAre(Gt(0.9), Gt(0.9), Gt(0.9), Lt(0.2), Lt(0.2), Lt(0.2)));
}

TEST_F(ExampleSweeps, AWiderZoneOfOrientationTurnsAMillIntoASchool)
{
    EXPECT_THAT(meansOf("zone-widths", {"[1, 8]", "[12]"}, 1), ElementsAre(Gt(0.5), Lt(0.2)));
}

TEST_F(ExampleSweeps, AWiderDoorEmptiesTheRoomSooner)
{
    const std::vector<double> times = meansOf("door-width", {"[15, 30, 60, 160]"}, 1);
    EXPECT_THAT(times, ElementsAre(Gt(times[1]), Gt(times[2]), Gt(times[3]), Lt(times[0] / 2)));
}

TEST_F(ExampleSweeps, AFasterTenthLeadsAndASlowerOneTrails)
{
    EXPECT_THAT(meansOf("faster-tenth", {"[3.6, 4, 5.6]", "[0.05]"}, 0),
                ElementsAre(Lt(0.25), AllOf(Gt(0.35), Lt(0.65)), Gt(0.75)));
}

} // namespace
} // namespace volery
