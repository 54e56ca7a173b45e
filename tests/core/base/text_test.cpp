#include "volery/base/quoting.h"
#include "volery/base/spelling.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

TEST(Spelling, FoldsCaseDashesAccentsAndAmericanForms)
{
    EXPECT_EQ(folded("Nearest-Neighbor"), "nearest_neighbour");
    EXPECT_EQ(folded("POLARIZATION.center.Color.behavior"), "polarisation.centre.colour.behaviour");
    EXPECT_EQ(folded("neighbour_colour"), "neighbour_colour");
    EXPECT_EQ(folded("E\u0301te\u0301"), folded("\u00e9t\u00c9"));
}

TEST(Spelling, SuggestsOnlyWhatIsClose)
{
    const std::vector<std::string> names{"dt", "min_speed", "max_speed", "neighbour_radius"};
    EXPECT_EQ(suggestion("mxa_speed", names), " Did you mean \"max_speed\"?");
    EXPECT_EQ(suggestion("Radius", names), " Did you mean \"neighbour_radius\"?");
    EXPECT_EQ(suggestion("td", names), " Did you mean \"dt\"?");
    EXPECT_EQ(suggestion("gravity", names), "");
    EXPECT_EQ(suggestion("", names), "");
}

TEST(Quoting, SetsOffWholeParts)
{
    EXPECT_EQ(unquoted(R"(wall."a=b".width)"), "wall.a=b.width");
    EXPECT_EQ(unquoted(R"("a,b.count")"), "a,b.count");
    EXPECT_EQ(unquoted(R"('a\"'."b\"\\")"), R"(a\".b"\)");
    for (const char* plain : {"wall.6\" pipe.width", "wall.'tis.o'clock", "\"", "a.\"b\"c", ""})
        EXPECT_EQ(unquoted(plain), plain);
    EXPECT_THAT(splitOutsideQuotes(R"(speed, "a,b".count,'tis.count,'c,d.flow',)", ','),
                testing::ElementsAre("speed", R"( "a,b".count)", "'tis.count", "'c,d.flow'", ""));
}

} // namespace
} // namespace volery
