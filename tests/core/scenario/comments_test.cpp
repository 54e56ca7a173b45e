#include "fixtures.h"
#include "scratch_folder.h"
#include "volery/base/spelling.h"
#include "volery/scenario/editing.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class SavedComments : public testing::Test {
protected:
    void load(std::string_view toml)
    {
        loaded = loadScenario(folder.write("notes.toml", toml), testSchemas());
    }

    void edit(const Edit& change) { applyEdit(loaded.scenario, testSchemas(), change); }

    /// The text, which must hold the scenario, and stay as it is if it is opened and saved again.
    std::string saved()
    {
        saveScenario(loaded.scenario, folder / "saved.toml", testSchemas(), loaded.source.text);
        const LoadedScenario again = loadScenario(folder / "saved.toml", testSchemas());
        EXPECT_EQ(again.scenario, loaded.scenario);
        saveScenario(again.scenario, folder / "again.toml", testSchemas(), again.source.text);
        EXPECT_EQ(folder.read("again.toml"), folder.read("saved.toml"));
        return folder.read("saved.toml");
    }

    ScratchFolder folder;
    LoadedScenario loaded;
};

TEST_F(SavedComments, StayAboveAndBesideKeysAndTables)
{
    load(R"(# Lab notes: do not lose me.
title = "<b>Bold</b> & 鳥 <img src=x>"
view.speed = 5 # slow, for the talk
# The herd of May.
[[group]] # counted twice
name = "<i>herd</i> &x"
count = 30  # from the field count of May
# count = 50

[[group]]
# Not a tag.
name = "<h1>big"
count = 30

# The end.
)");
    edit(setting({"group.0.count=31", "seed=4"}));
    const std::string text = saved();
    EXPECT_THAT(text, StartsWith("# Lab notes: do not lose me.\ntitle = "));
    EXPECT_THAT(text, HasSubstr("[view]\nspeed = 5  # slow, for the talk\n"));
    EXPECT_THAT(text, HasSubstr("\n\n# The herd of May.\n[[group]]  # counted twice\n"));
    EXPECT_THAT(text, HasSubstr("count = 31  # from the field count of May\n# count = 50\n\n"));
    EXPECT_THAT(text, HasSubstr("[[group]]\n# Not a tag.\nname = \"<h1>big\"\n"));
    EXPECT_THAT(text, EndsWith("\n\n# The end.\n"));
}

TEST_F(SavedComments, AHashInTextIsNone)
{
    load("\xef\xbb\xbf# first\r\n\r\ntitle = 'a # b' # one\r\n"
         "description = \"\"\"\n# no \\\"\"\" comment\n[[wall]]\"\"\"\" # two\r\n"
         "group = [{ colour = \"#aabbcc\", count = 3 }] # three");
    const std::string text = saved();
    EXPECT_THAT(text, StartsWith("# first\n\nformat = "));
    EXPECT_THAT(text, HasSubstr("title = \"a # b\"  # one\n"));
    EXPECT_THAT(text, HasSubstr("[[wall]]\\\"\"  # two\n"));
    EXPECT_THAT(text, HasSubstr("[[group]]  # three\n"));
    EXPECT_EQ(std::ranges::count(text, '#'), 7);
}

TEST_F(SavedComments, FollowItemsThatAreRenamedOrOutliveOthers)
{
    load(R"(Wall = [
  # first
  { name = "a", shape = "circle", centre = [10, 10], radius = 1 },
  { id = 0x10, name = "b", shape = "circle", centre = [20, 20], radius = 2 }, # second
  # third
  { name = "c", shape = "circle", centre = [30, 30], radius = 3 },
]
[[zone]]
id = 0 # as in the paper
shape = "circle"
Center = [5, 5] # American
radius = 2
)");
    edit(RemoveItems{{{ItemKind::Wall, 0}}});
    edit(setting({"wall.b.name=a", "wall.c.name=b"}));
    const std::string text = saved();
    EXPECT_THAT(text, HasSubstr("[[wall]]  # second\nid = 16\nname = \"a\"\n"));
    EXPECT_THAT(text, HasSubstr("# third\n[[wall]]\nname = \"b\"\n"));
    EXPECT_THAT(text, HasSubstr("id = 0  # as in the paper\n"));
    EXPECT_THAT(text, HasSubstr("centre = [5, 5]  # American\n"));
    EXPECT_THAT(text, EndsWith("# From wall.a, which is no longer in this file:\n# first\n"));
}

TEST_F(SavedComments, FollowThePointsOfAShape)
{
    load(R"([[wall]]
shape = "line"
points = [ # anticlockwise
  [0, 0], # SW
  # by the door
  [10, 0]
  , [10, 10], # NE
  [0, 10]
  # [0, 5],
] # open
)");
    EXPECT_THAT(saved(),
                HasSubstr("points = [  # anticlockwise\n  [0, 0],  # SW\n  # by the door\n"
                          "  [10, 0],\n  [10, 10],  # NE\n  [0, 10],\n  # [0, 5],\n]  # open\n"));
    edit(setting({"wall.0.points=[[0, 0], [5, -1], [10, 0], [11, 11], [0, 10]]"}));
    EXPECT_THAT(saved(), HasSubstr("  [5, -1],\n  # by the door\n  [10, 0],\n  [11, 11],  # NE\n"));
    edit(setting({"wall.0.points=[[10, 0], [20, 0], [20, 10], [10, 10]]"}));
    EXPECT_THAT(saved(), HasSubstr("  [10, 0],  # SW\n  # by the door\n  [20, 0],\n"));
    edit(setting({"wall.0.points=[[10, 0], [10, 10], [0, 10]]"}));
    EXPECT_THAT(saved(),
                testing::AllOf(HasSubstr("  [10, 10],  # NE\n"), EndsWith("file:\n# SW\n")));
}

TEST_F(SavedComments, FollowPlotsThatAreReorderedAndChanged)
{
    load(R"(# A
[[plot]]
y = "speed"
# B
[[plot]]
y = ["milling", # of the ring
     "speed"]
smoothing = 0 # raw
# C
[[plot]]
histogram = "speed"
)");
    std::vector<Plot>& plots = loaded.scenario.plots;
    std::ranges::reverse(plots);
    plots[1].y = {"cohesion", "milling"};
    plots[2].maximum = 3;
    const std::string text = saved();
    EXPECT_THAT(text, HasSubstr("# C\n[[plot]]\nhistogram"));
    EXPECT_THAT(text, HasSubstr("# B\n[[plot]]\nx = \"time\"\ny = [\n  \"cohesion\",\n"
                                "  \"milling\",  # of the ring\n]\nsmoothing = 0  # raw\n"));
    EXPECT_THAT(text, HasSubstr("# A\n[[plot]]\nx = \"time\"\ny = [\"speed\"]\n"));
}

TEST_F(SavedComments, StayWithTheirEventsAmongThoseOfARun)
{
    load(R"(# late
[[event]]
step = 9
set.cohesion = 0.002 # bare
# early
[[event]]
step = 2
restart = true
)");
    std::vector<Event>& events = loaded.scenario.events;
    events[1].edit = setting({"parameters.standard.cohesion=0.002"});
    events.insert(events.begin(), {2, setting({"seed=3"}), Event::Origin::Editing});
    const std::string text = saved();
    EXPECT_THAT(text, HasSubstr("# early\n[[event]]\nstep = 2\nrestart = true\n"));
    EXPECT_THAT(text, HasSubstr("# late\n[[event]]\nstep = 9\n"
                                "set.\"parameters.standard.cohesion\" = 0.002  # bare\n"));
}

TEST_F(SavedComments, KeepKeysThatHaveTheirDefaults)
{
    load(R"(# How walls act.
[walls]
contact = "slide" # as people do
[[group]]
count = 3
[group.region]
shape = "circle"
centre = [5, 5]
radius = 2 # the pen
)");
    edit(setting({"walls.contact=reflect"}));
    const std::string text = saved();
    EXPECT_THAT(text,
                HasSubstr("# How walls act.\n[walls]\ncontact = \"reflect\"  # as people do\n"));
    EXPECT_THAT(text, HasSubstr("region.centre = [5, 5]\nregion.radius = 2  # the pen\n"));
}

TEST_F(SavedComments, NoneIsLostOrRepeatedWhereverItStands)
{
    std::string toml;
    int comments = 0;
    const auto next = [&] { return "# note " + std::to_string(comments++) + ";"; };
    for (const std::string_view line : split(richToml, '\n')) {
        toml += next() + '\n';
        toml += std::string(line) + ' ' + next() + '\n';
    }
    load(toml);
    const auto expectAllOnce = [&](const std::string& text) {
        for (int number = 0; number < comments; ++number) {
            const std::string comment = "# note " + std::to_string(number) + ";";
            ASSERT_THAT(text, HasSubstr(comment));
            ASSERT_EQ(text.find(comment), text.rfind(comment)) << comment;
        }
    };
    expectAllOnce(saved());
    EXPECT_THAT(saved(), Not(HasSubstr("no longer")));
    loaded.scenario = {};
    expectAllOnce(saved());
}

TEST_F(SavedComments, AFileWithoutAnyIsWrittenAsUsual)
{
    load(richToml);
    EXPECT_EQ(toToml(loaded.scenario, loaded.source.text), toToml(loaded.scenario));
}

} // namespace
} // namespace volery
