#include "../scenario/scratch_folder.h"
#include "drawings.h"

#include <numbers>

namespace volery::drawings {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

TEST(Svg, KeepsSimpleShapesAndTurnsThemYUp)
{
    EXPECT_THAT(
        shapesIn(svg("<rect x='10' y='10' width='20%' height='4' stroke='red' stroke-width='2'/>"
                     "<g transform='translate(50,50) rotate(90)'><rect width='8' height='2'/></g>"
                     "<circle cx='5' cy='5' r='0.25in'/>"
                     "<circle r='2' transform='scale(2 1)'/>"
                     "<polygon points='0,0 10,0 10,10'/>"
                     "<polyline points='0 0 5 5' fill='none' stroke='red' transform='scale(2)'/>"
                     "<rect width='2' height='2' transform='matrix(1 0 1 1 0 0)'/>")),
        ElementsAre(Rectangle{{20, 88}, {22, 6}}, Rectangle{{49, 46}, {8, 2}, -90},
                    Circle{{5, 95}, 24}, Ellipse{{0, 100}, {8, 4}},
                    Polygon{{{0, 100}, {10, 100}, {10, 90}}}, Line{{{0, 100}, {10, 90}}, 2},
                    Polygon{{{0, 100}, {2, 100}, {4, 98}, {2, 98}}}));
}

TEST(Svg, FollowsCurves)
{
    const auto area
        = [](const std::string& data) { return areaOf(shapesIn(svg("<path d='" + data + "'/>"))); };
    constexpr double pi = std::numbers::pi;
    EXPECT_NEAR(area("M50 50h20A20 20 0 0 1 50 70z"), 100 * pi, 1);
    EXPECT_NEAR(area("M50 50h20a20 20 0 10-20 20z"), 300 * pi, 3);
    EXPECT_NEAR(area("M50 50h20A20 20 0 0 0 50 70z"), 400 - 100 * pi, 1);
    EXPECT_NEAR(area("M10 50A1 2 90 0 0 50 50z"), 100 * pi, 1); // its radii are too small
    EXPECT_NEAR(area("M0 0Q15 30 30 0T60 0z"), 2 * 300, 3);
    EXPECT_NEAR(area("m0 0c0 20 30 20 30 0s30-20 30 0z"), 2 * 360, 3);
    EXPECT_NEAR(areaOf(shapesIn(svg("<rect width='40' height='30' rx='10'/>"))), 800 + 100 * pi, 1);
    const Box below = bounds(shapesIn(svg("<path d='M10 50A20 20 0 0 0 50 50z'/>")).at(0));
    EXPECT_NEAR(below.low.y(), 30, 0.05);
}

TEST(Svg, HeedsFillRulesAndStrokes)
{
    const std::string rings = "d='M0 0H10V10H0zM2 2H8V8H2z'";
    EXPECT_EQ(areaOf(shapesIn(svg("<path " + rings + "/>"))), 100);
    EXPECT_EQ(areaOf(shapesIn(svg("<path fill-rule='evenodd' " + rings + "/>"))), 64);
    EXPECT_EQ(areaOf(shapesIn(svg("<path d='M0 0H10V10H0zM2 2V8H8V2z'/>"))), 64);
    EXPECT_NEAR(areaOf(shapesIn(svg("<path d='M0 0H10V10H0z' stroke='red' stroke-width='2'/>"))),
                140 + std::numbers::pi, 0.05);
    EXPECT_THAT(shapesIn(svg("<g fill-opacity='0.0' stroke='red'><path " + rings + "/></g>")),
                ElementsAre(Line{{{0, 100}, {10, 100}, {10, 90}, {0, 90}}, 1, true},
                            Line{{{2, 98}, {8, 98}, {8, 92}, {2, 92}}, 1, true}));
}

TEST(Svg, AppliesStylesInTheirOrder)
{
    const Drawing drawing = svg(
        "<defs><style>/* {} */ @media print { rect { fill: none } } #c { fill: #0F0 } rect { fill: "
        "red }"
        "g > .a, .b.z { fill: rgb(0, 0, 100%) } .k { fill: teal !important } a:hover { fill: none }"
        "</style></defs><rect width='1' height='1' fill='black'/><rect class='a' width='1' "
        "height='1'/>"
        "<g color='#123456'><rect class='a' width='1' height='1'/><rect id='c' class='a' width='1' "
        "height='1'/>"
        "<rect class='a' style='fill:currentColor' width='1' height='1'/>"
        "<rect class='z k' style='fill:red' width='1' height='1'/></g>");
    std::vector<std::string> styles;
    styles.reserve(drawing.parts.size());
    for (const Drawing::Part& part : drawing.parts)
        styles.push_back(part.style);
    EXPECT_THAT(styles, ElementsAre("fill:red", "fill:red", "fill:#0000ff", "fill:#00ff00",
                                    "fill:#123456", "fill:teal"));
    EXPECT_THAT(drawing.skipped, ElementsAre("Ignored the style rules for: a:hover."));
}

TEST(Svg, PlacesNestedDrawingsAndCopies)
{
    EXPECT_THAT(
        shapesIn(svg("<svg x='10' y='10' width='40' height='20' viewBox='0 0 2 2'>"
                     "<rect width='100%' height='1'/></svg>"
                     "<defs><circle id='post' r='1'/></defs><use xlink:href='#post' x='7' y='8'/>"
                     "<symbol id='s' viewBox='0 0 1 1'><rect width='1' height='1'/></symbol>"
                     "<use href='#s' x='50' width='4' height='4'/>")),
        ElementsAre(Rectangle{{30, 85}, {20, 10}}, Circle{{7, 92}, 1},
                    Rectangle{{52, 98}, {4, 4}}));
}

TEST(Svg, NamesWhatItSkips)
{
    const Drawing drawing
        = svg("<rect id='paper' width='100' height='100' fill='#FFF'/><text id='title'>Hall</text>"
              "<g inkscape:label='Old' style='display:none'><rect width='1' height='1'/></g>"
              "<image href='photo.png'/><use id='far' href='other.svg#a'/>"
              "<g id='loop'><use id='again' href='#loop'/></g><path id='bare' d='M0 0 1 1'/>"
              "<path id='broken' d='M0 0H5V5 L oops' clip-path='url(#c)'/>");
    EXPECT_THAT(shapesIn(drawing), ElementsAre(Polygon{{{0, 100}, {5, 100}, {5, 95}}}));
    EXPECT_THAT(drawing.skipped,
                ElementsAre("Ignored the clip-path of: broken.",
                            "Skipped copies of nothing, or of themselves: again.",
                            "Skipped links to other files: far.",
                            "Skipped pictures and embedded pages: the image on line 1.",
                            "Skipped text: title.", "Skipped the points after a fault in: broken.",
                            "Skipped what is empty or unpainted: bare.",
                            "Skipped what is hidden: Old.",
                            "Took white for empty floor in: paper."));
    EXPECT_THAT(shapesIn(svg("<rect width='9' height='9' fill='white'/>")), SizeIs(1));
}

TEST(Svg, ReadsNoOtherFile)
{
    const ScratchFolder folder;
    const std::string extra = folder.write("extra.xml", "<circle id='c' r='5'/>");
    const std::string sheet = folder.write("sheet.css", "rect { display: none }");
    const Drawing drawing = parseSvg("<?xml-stylesheet type='text/css' href='" + sheet
                                     + "'?><!DOCTYPE svg [<!ENTITY extra SYSTEM '" + extra
                                     + "'>]><svg viewBox='0 0 2 2'><style>@import '" + sheet
                                     + "';</style>&extra;<use href='" + extra
                                     + "#c'/><rect width='2' height='2'/></svg>");
    EXPECT_THAT(shapesIn(drawing), ElementsAre(Rectangle{{1, 1}, {2, 2}}));
}

TEST(Svg, RefusesCopiesWithoutEnd)
{
    std::string body = "<defs><g id='0'/>";
    for (int level = 1; level < 40; ++level) {
        const std::string copy = "<use href='#" + std::to_string(level - 1) + "'/>";
        body.append("<g id='").append(std::to_string(level)).append("'>").append(copy).append(copy)
            += "</g>";
    }
    EXPECT_THAT(refusalOf([&] { svg(body + "</defs><use href='#39'/>"); }),
                HasSubstr("beyond the limit"));
}

} // namespace
} // namespace volery::drawings
