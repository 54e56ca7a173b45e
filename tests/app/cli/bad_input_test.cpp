#include "cli_fixture.h"

namespace volery {
namespace {

using testing::HasSubstr;

class BadInput : public Cli {
protected:
    void SetUp() override
    {
        folder.write("good.toml", "steps = 2");
        folder.write("old.csv", "precious");
    }

    void expectRefused(const QStringList& arguments, const std::string& message)
    {
        SCOPED_TRACE(arguments.join(' ').toStdString());
        const auto before = folder.names();
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(folder.names(), before);
        EXPECT_EQ(folder.read("old.csv"), "precious");
        EXPECT_EQ(folder.read("good.toml"), "steps = 2");
    }

    void expectRunRefused(const QStringList& arguments, const std::string& message)
    {
        expectRefused(QStringList{"run", "--metrics", "old.csv", "--trajectory", "new.csv"}
                          + arguments,
                      message);
    }
};

TEST_F(BadInput, InAFileIsNamedByLineByBothCheckAndRun)
{
    const std::string covered
        = "[[wall]]\nshape = 'circle'\ncentre = [99, 99]\nradius = 50\n"
          "[[group]]\nregion = { shape = 'circle', centre = [99, 99], radius = 9 }";
    for (const auto& [toml, message] : std::map<std::string, std::string>{
             {"\ndt = ", "bad.toml:2: this is not valid TOML"},
             {"[parameters.standard]\nalignmnet = 1",
              "bad.toml:2: parameters.standard.alignmnet: unknown"},
             {"[[event]]\nstep = 900\nset.min_speed = 99", "bad.toml:3: event.0.set: at step 900"},
             {"[[plot]]\ny = ['spred']", "bad.toml:2: plot.0.y.0: There is no metric"},
             {"[[plot]]\nx = 'noize'\ny = 'speed'", "Did you mean \"noise\"?"},
             {covered, "bad.toml:6: The start region of group \"all\" has no free space"},
         }) {
        folder.write("bad.toml", toml);
        expectRefused({"check", "bad.toml"}, message);
        expectRunRefused({"bad.toml"}, message);
    }
}

TEST_F(BadInput, InAnOptionNamesTheOption)
{
    for (const auto& [option, value, message] : std::vector<std::array<const char*, 3>>{
             {"--steps", "-1", "--steps: must be a whole number"},
             {"--steps", "ten", "--steps: must be a whole number"},
             {"--seed", "9007199254740992", "--seed: must be a whole number"},
             {"--threads", "1e6", "--threads: must be a whole number"},
             {"--every", "0", "--every: must be a whole number from 1"},
             {"--every", "--quiet", "--every needs its K"},
             {"--set", "cohesion", "--set: must be PATH=VALUE"},
             {"--set", "cohesoin=1", "Did you mean \"cohesion\"?"},
             {"--set", "noise=nan", "--set: parameters.standard.noise: must be a number"},
             {"--measure", "speed,milking", "--measure: There is no metric \"milking\""},
             {"--stop-when", "population", "--stop-when: must be a metric"},
             {"--metrics", "twice.csv", "--metrics is given more than once"},
             {"--step", "1", "Did you mean \"--steps\"?"},
             {"--quiet", "extra", "Unexpected argument \"extra\""},
         })
        expectRunRefused({"good.toml", option, value}, message);
}

TEST_F(BadInput, ASettingThatSpoilsALaterEventIsFoundBeforeTheRun)
{
    folder.write("later.toml", "[[event]]\nstep = 900\nset.min_speed = 2.5");
    expectRunRefused({"later.toml", "--set", "max_speed=2"},
                     "later.toml:3: event.0.set: at step 900");
}

TEST_F(BadInput, OutputsAreCheckedBeforeTheRun)
{
    const QStringList endless{"run",       "good.toml", "--steps",     "1e15",
                              "--metrics", "old.csv",   "--trajectory"};
    expectRefused(endless + QStringList{"none/t.csv"}, "--trajectory: cannot write none/t.csv");
    expectRefused(endless + QStringList{"./old.csv"}, "the same file");
    expectRefused(endless + QStringList{"t.dcd"}, "cannot write .dcd files");
    expectRefused({"run", "good.toml", "--metrics", "good.toml"}, "would overwrite the input");
    folder.write("art.pgm", "P2 1 1 255 0");
    expectRefused({"run", "good.toml", "--set", "parameters.physarum.picture=art.pgm", "--metrics",
                   "./art.pgm"},
                  "would overwrite the input");
    expectRefused({"run", "good.toml", "--metrics", ""}, "--metrics: ");
}

TEST_F(BadInput, InUsage)
{
    expectRefused({}, "Usage:");
    expectRefused({"rnu"}, "Did you mean \"run\"?");
    expectRefused({"run"}, "SCENARIO is missing");
    expectRefused({"run", "good.toml", "--steps"}, "--steps");
    expectRefused({"run", "none.toml"}, "no file or example called \"none.toml\"");
    expectRefused({"check", "."}, "is a folder");
    expectRefused({"behaviours", "standrad"}, "Did you mean \"standard\"?");
    environment.insert("VOLERY_SIMD", "fastest");
    expectRunRefused({"good.toml"}, "VOLERY_SIMD");
}

} // namespace
} // namespace volery
