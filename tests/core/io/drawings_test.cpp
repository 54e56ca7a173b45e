#include "../scenario/scratch_folder.h"
#include "volery/behaviour/picture.h"
#include "volery/engine/simulation.h"
#include "volery/geometry/area.h"
#include "volery/geometry/booleans.h"
#include "volery/geometry/transform.h"
#include "volery/io/drawings/arrangement.h"
#include "volery/io/drawings/layout_export.h"
#include "volery/io/drawings/readers.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

namespace volery {

/// As a scenario file has it.
void PrintTo(const Shape& shape, std::ostream* out)
{
    const std::string toml = toToml({.walls = {{0, {}, shape}}});
    *out << toml.substr(toml.find("shape"), 400);
}

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Shapes = std::vector<Shape>;

Shapes shapesIn(const Drawing& drawing)
{
    Shapes shapes;
    for (const Drawing::Part& part : drawing.parts)
        shapes.insert(shapes.end(), part.shapes.begin(), part.shapes.end());
    return shapes;
}

Shapes shapesOf(const std::vector<Wall>& walls)
{
    Shapes shapes;
    for (const Wall& wall : walls)
        shapes.push_back(wall.shape);
    return shapes;
}

double areaOf(const Shapes& shapes)
{
    double twice = 0;
    for (const Polygon& polygon : united(shapes)) {
        for (const Ring& ring : oriented(rings(polygon, 0)))
            forEachSide(ring, [&](const Vec2& from, const Vec2& to) { twice += cross(from, to); });
    }
    return twice / 2;
}

/// On a page of 100 by 100.
Drawing svg(const std::string& body)
{
    return parseSvg("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' "
                    "xmlns:xlink='http://www.w3.org/1999/xlink' "
                    "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'>"
                    + body + "</svg>");
}

WallArrangement arranged(const Drawing& drawing, const ImportOptions& options = {},
                         const std::vector<std::string>& names = {})
{
    return arrange(drawing, partsCalled(drawing, names), options);
}

template <typename Action>
std::string refusalOf(const Action& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "nothing was refused";
}

std::string refusalOfFile(const std::string& bytes)
{
    const ScratchFolder folder;
    return refusalOf([&] { readDrawing(folder.write("plan", bytes)); });
}

/// Runs the flock, and checks at every step that each agent is in the room where it started.
void expectNoLeaks(const WallArrangement& arrangement)
{
    const Vec2& size = arrangement.worldSize;
    std::vector<Area> rooms;
    for (const Shape& room : subtracted(Rectangle{size / 2, size}, shapesOf(arrangement.walls)))
        rooms.emplace_back(rings(room, 0));
    const Catalogue& catalogue = Catalogue::installed();
    Simulation simulation(scenarioFor(arrangement, catalogue.schemas()), catalogue, 1);
    std::map<AgentId, std::size_t> homes;
    double travel = 0;
    for (int step = 0; step < 500; ++step) {
        const Agents& agents = simulation.state().agents;
        ASSERT_EQ(agents.count, 400);
        for (int row = 0; row < agents.count; ++row) {
            const Vec2 at = flat(widened(agents.position[row]) + simulation.state().origin);
            const auto isIn = [&](const Area& room) { return room.contains(at); };
            if (step == 0)
                homes[agents.id[row]] = std::ranges::find_if(rooms, isIn) - rooms.begin();
            ASSERT_TRUE(isIn(rooms.at(homes[agents.id[row]]))) << "at step " << step;
            travel += length(widened(agents.velocity[row])) / agents.count;
        }
        simulation.advance();
    }
    EXPECT_GT(travel, std::min(size.x(), size.y()) / 4);
}

TEST(Wkt, ReadsEveryKindThatCanBeAWall)
{
    const Drawing drawing = parseWkt(
        "# a plan\r\nSRID=25832;geometrycollection(Polygon Z ((0 0 1,4 0 1,4 4 1,0 0 1)),\r\n"
        " MULTILINESTRING((0 0, +1e1 .5), EMPTY), MULTIPOINT((1 2), 3 4))\n"
        "MULTIPOLYGON (((0 0, 9 0, 9 9, 0 9), (1 1, 2 1, 2 2, 1 1)), ((0 0, 2 2, 2 0, 0 2, 0 0)));"
        "LINESTRING (0 0, 1 0, 1 1, 0 0)");
    EXPECT_THAT(shapesIn(drawing),
                ElementsAre(Polygon{{{0, 0}, {4, 0}, {4, 4}}}, Line{{{0, 0}, {10, 0.5}}},
                            Polygon{{{0, 0}, {9, 0}, {9, 9}, {0, 9}}, {{{1, 1}, {2, 1}, {2, 2}}}},
                            Polygon{{{0, 0}, {1, 1}, {0, 2}}}, Polygon{{{1, 1}, {2, 0}, {2, 2}}},
                            Line{{{0, 0}, {1, 0}, {1, 1}}, 0, true}));
    EXPECT_THAT(drawing.skipped,
                ElementsAre(HasSubstr("cross themselves or their holes: polygon3."),
                            "Skipped points: point1 and point2.",
                            "Skipped what is empty or flat: line2.",
                            "Used only the x and y of: polygon1."));
}

TEST(Wkt, SaysWhereAFaultIs)
{
    EXPECT_THAT(refusalOfFile("POLYGON ((0 0, 1 0, 1"), HasSubstr("plan: it is cut short"));
    EXPECT_THAT(refusalOfFile("LINESTRING (0 0,\n 1,5 2,5)"), HasSubstr("line 2, column 2"));
    EXPECT_THAT(refusalOfFile("LINESTRING (0 0, 1 nan)"), HasSubstr("2 numbers"));
    EXPECT_THAT(refusalOfFile("LINESTRING (0 0, 1 1 2 2)"), HasSubstr("2 numbers"));
    EXPECT_THAT(refusalOfFile("LINESTRING (0 0, 1.000.5 1)"), HasSubstr("2 numbers"));
    EXPECT_THAT(refusalOfFile("LINESTRING (1.000.5 0, 2.000.5 1)"), HasSubstr("2 numbers"));
    EXPECT_THAT(refusalOfFile("LINESTRING (0 0, 1 1) oops"), HasSubstr("not \"oops\""));
    EXPECT_THAT(refusalOfFile("CIRCULARSTRING (0 0, 1 1, 2 0)"), HasSubstr("straight segments"));
    EXPECT_THAT(refusalOfFile("POINT (1 2)"), HasSubstr("no shapes to make walls of. Skipped"));
}

TEST(Drawings, RefuseWhatIsEmptyHugeOrOfAnotherType)
{
    EXPECT_THAT(refusalOfFile(" \n"), HasSubstr("it is empty"));
    EXPECT_THAT(refusalOfFile("seed = 3"), HasSubstr("not SVG, WKT or a picture"));
    EXPECT_THAT(refusalOfFile("%PDF-1.4"), HasSubstr("not SVG, WKT or a PNG"));
    EXPECT_THAT(refusalOfFile("\x1f\x8b"), HasSubstr("compressed"));
    EXPECT_THAT(refusalOfFile("<html/>"), HasSubstr("outermost element is <html>"));
    EXPECT_THAT(refusalOfFile("<svg>\n<rect width='1' height='1'/>"),
                HasSubstr("cut short at line 2"));
    EXPECT_THAT(refusalOfFile("<svg><g></svg>"), HasSubstr("faulty at line 1"));
    EXPECT_THAT(refusalOfFile("<svg><rect width='1,5' height='1'/></svg>"),
                HasSubstr("the width of the rect on line 1"));

    std::string deep;
    std::string many = "LINESTRING (0 0";
    for (int i = 0; i < 1'000'000; ++i) {
        deep += i < 1000 ? "GEOMETRYCOLLECTION (" : "";
        many += ",1 1";
    }
    EXPECT_THAT(refusalOfFile(deep), HasSubstr("nested more than 64"));
    EXPECT_THAT(refusalOfFile(many + ")"), HasSubstr("limit of 1000000 vertices"));

    const ScratchFolder folder;
    resize_file(folder.write("huge.svg", "<svg>"), (256 << 20) + 1);
    EXPECT_THAT(refusalOf([&] { readDrawing(folder / "huge.svg"); }), HasSubstr("limit of 256 MB"));
    EXPECT_THAT(refusalOf([&] { readDrawing(folder.path()); }), HasSubstr("not a file"));
    EXPECT_THAT(refusalOf([&] { readDrawing(folder / "absent"); }), HasSubstr("No such file"));
}

TEST(Drawings, AreReadInUtf16AndWithAMark)
{
    const ScratchFolder folder;
    for (const std::string text :
         {"LINESTRING (0 1, 2 0)", "<svg viewBox='0 0 2 1'><path d='M0 0 2 1' stroke='red' "
                                   "vector-effect='non-scaling-stroke'/></svg>"}) {
        std::string wide = "\xff\xfe";
        for (const char sign : text)
            wide += {sign, '\0'};
        for (const std::string& bytes : {wide, "\xef\xbb\xbf" + text, "\r\n" + text})
            EXPECT_THAT(shapesIn(readDrawing(folder.write("plan", bytes))),
                        ElementsAre(Line{{{0, 1}, {2, 0}}}));
    }
}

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

/// Black where `isDark` holds for the middle of a pixel.
template <typename IsDark>
Picture pictureOf(int width, int height, const IsDark& isDark)
{
    Picture picture{.width = width, .height = height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            picture.darkness.push_back(isDark(Vec2{x + 0.5, y + 0.5}) ? 255 : 0);
    }
    return picture;
}

TEST(Tracing, GivesSharpCornersAndSmoothCurves)
{
    const Drawing drawing
        = tracePicture(pictureOf(300, 200,
                                 [](const Vec2& at) {
                                     return (Box{{10, 10}, {100, 60}}.contains(at)
                                             && !Box{{11, 11}, {99, 59}}.contains(at))
                                         || length(at - Vec2{200, 100}) < 50
                                         || at == Vec2{5.5, 150.5};
                                 }),
                       0.5);
    const Shapes shapes = shapesIn(drawing);
    ASSERT_THAT(shapes, SizeIs(2));
    EXPECT_EQ(shapes[0], Shape(Polygon{{{10, 10}, {100, 10}, {100, 60}, {10, 60}},
                                       {{{11, 11}, {11, 59}, {99, 59}, {99, 11}}}}));
    const Ring& round = std::get<Polygon>(shapes[1]).points;
    EXPECT_LE(round.size(), 40U);
    for (const Vec2& point : round)
        EXPECT_NEAR(length(point - Vec2{200, 100}), 50, 0.75);
    EXPECT_THAT(drawing.skipped,
                ElementsAre(HasSubstr("specks and pinholes of under 4 pixels: 1.")));
    EXPECT_EQ(arranged(drawing).worldSize, (Vec2{300, 200}));
}

TEST(Tracing, KeepsALineOfOnePixelClosed)
{
    for (int radius = 20; radius < 95; radius += 3) {
        const Drawing drawing = tracePicture(pictureOf(200, 200,
                                                       [&](const Vec2& at) {
                                                           const Vec2 spoke = at - Vec2{100, 100};
                                                           return std::abs(length(spoke) - radius)
                                                               <= 0.5 * magnitude(unit(spoke));
                                                       }),
                                             0.5);
        EXPECT_THAT(subtracted(Rectangle{{100, 100}, {200, 200}}, shapesIn(drawing)), SizeIs(2))
            << radius;
        if (radius == 62)
            expectNoLeaks(arranged(drawing));
    }
}

TEST(Tracing, TakesSmallPicturesPixelForPixel)
{
    std::mt19937 random(1);
    Picture picture{.width = 40, .height = 30, .darkness = std::vector<std::uint8_t>(1200)};
    for (std::uint8_t& darkness : picture.darkness)
        darkness = static_cast<std::uint8_t>(random());
    for (const double threshold : {0.2, 0.5, 0.8})
        EXPECT_EQ(areaOf(shapesIn(tracePicture(picture, threshold))),
                  std::ranges::count_if(picture.darkness,
                                        [&](int darkness) { return darkness > 255 * threshold; }));
    picture.darkness.assign(1200, 100);
    EXPECT_THAT(refusalOf([&] { tracePicture(picture, 0.5); }),
                HasSubstr("darker than the threshold"));
}

TEST(Arranging, MovesScalesAndFits)
{
    const Drawing drawing
        = parseWkt("LINESTRING (8.48 8.27, 10.58 9.27) LINESTRING (8.48 9.27, 9 9)");
    const auto first = [&](const ImportOptions& options) {
        const WallArrangement result = arranged(drawing, options);
        return std::pair(std::get<Line>(result.walls[0].shape).points, result.worldSize);
    };
    EXPECT_EQ(first({}), std::pair(Ring{{0, 0}, {2.1, 1}}, Vec2{2.1, 1}));
    EXPECT_EQ(first({.scale = 3}), std::pair(Ring{{0, 0}, {6.3, 3}}, Vec2{6.3, 3}));
    EXPECT_EQ(first({.fit = Vec2{42, 42}}), std::pair(Ring{{0, 0}, {42, 20}}, Vec2{42, 20}));
    EXPECT_EQ(first({.fit = Vec2{42, 42}, .world = Vec2{42, 42}}),
              std::pair(Ring{{0, 11}, {42, 31}}, Vec2{42, 42}));
    EXPECT_EQ(first({.keepsOrigin = true}),
              std::pair(Ring{{8.48, 8.27}, {10.58, 9.27}}, Vec2{10.58, 9.27}));
    EXPECT_THAT(refusalOf([&] { first({.scale = 1e20}); }), HasSubstr("Choose another scale"));
}

TEST(Arranging, LeavesRoomRoundALoneBlockOrLine)
{
    const WallArrangement line = arranged(parseWkt("LINESTRING (0 0, 10 0)"));
    EXPECT_EQ(line.worldSize, (Vec2{20, 10}));
    EXPECT_THAT(line.notes, ElementsAre(HasSubstr("margin")));
    EXPECT_EQ(arranged(svg("<rect x='5' y='5' width='9' height='9'/>")).worldSize,
              (Vec2{100, 100}));
}

TEST(Arranging, SelectsByLayerLabelIdOrStyle)
{
    const Drawing drawing = svg(
        "<g id='g1' inkscape:label='Obstacles'><g class='Posts'><circle inkscape:label='a.b' "
        "r='1'/></g>"
        "<circle inkscape:label='A.B' cx='9' r='1'/></g><circle id='7' cy='9' r='1' fill='red'/>");
    const auto names = [&](const std::vector<std::string>& wanted) {
        std::vector<std::string> found;
        for (const Wall& wall : arranged(drawing, {}, wanted).walls)
            found.push_back(wall.name);
        return found;
    };
    EXPECT_THAT(names({"obstacles"}), ElementsAre("a_b", "A_B_2"));
    EXPECT_THAT(names({"g1"}), SizeIs(2));
    EXPECT_THAT(names({"Posts"}), ElementsAre("a_b"));
    EXPECT_THAT(names({"A.B", "7"}), ElementsAre("A_B", "wall-7"));
    EXPECT_THAT(names({"fill:red"}), ElementsAre("wall-7"));
    EXPECT_THAT(refusalOf([&] { names({"Obstacle"}); }), HasSubstr("Did you mean \"Obstacles\"?"));
}

TEST(Arranging, MakesAWalkableAreaWithAFlockToSuit)
{
    const WallArrangement hall
        = arranged(parseWkt("POLYGON ((1 1, 21 1, 21 6, 12 6, 12 3, 11 3, 11 6, "
                            "1 6, 1 1), (3 3, 4 3, 4 4, 3 4, 3 3))"),
                   {.isWalkable = true});
    EXPECT_EQ(hall.worldSize, (Vec2{20, 5}));
    EXPECT_THAT(shapesOf(hall.walls), ElementsAre(Polygon{{{2, 2}, {3, 2}, {3, 3}, {2, 3}}},
                                                  Polygon{{{10, 2}, {11, 2}, {11, 5}, {10, 5}}}));
    EXPECT_NEAR(hall.freeShare, 0.96, 0.002);
    const Scenario scenario = scenarioFor(hall, Catalogue::installed().schemas());
    EXPECT_EQ(scenario.parameters.at("standard").at("neighbour_radius"), Value{0.8});
    EXPECT_FALSE(scenario.parameters.at("standard").contains("cohesion"));
    expectNoLeaks(hall);
    EXPECT_THAT(
        refusalOf([] { arranged(parseWkt("LINESTRING (0 0, 1 1)"), {.isWalkable = true}); }),
        HasSubstr("only lines"));
}

Scenario layout()
{
    return {.title = "<A & B>",
            .world = {{120.5, 80.1, 0}},
            .walls
            = {{0, "a <b> & \"c\"", Rectangle{{10.1, 20.2}, {5.5, 0.3}}},
               {1, "", Rectangle{{30, 20}, {10, 4}, 33.3}},
               {2, "Säule", Circle{{50, 70.7}, 3}},
               {3, "", Ellipse{{70, 20}, {9, 4}, -120}},
               {4, "", Polygon{{{0, 40}, {9, 40}, {9, 49.9}}, {{{6, 41}, {8, 41}, {8, 43}}}}},
               {5, "", Line{{{100, 10}, {110, 10.1}, {130, 30}}, 2.5, true}},
               {6, "", Line{{{20, 60}, {30, 70}}}},
               {7, "", Doorway{{{{90, 0}, {90, 80}}}, 2, 10}}}};
}

TEST(Export, SvgComesBackTheSame)
{
    const Drawing drawing = parseSvg(wallsAsSvg(layout()));
    const WallArrangement back = arranged(drawing);
    std::vector<Wall> expected = layout().walls;
    expected.back().shape = Line{{{90, 0}, {90, 34}}, 2};
    expected.push_back({8, "", Line{{{90, 46}, {90, 80}}, 2}});
    EXPECT_EQ(shapesOf(back.walls), shapesOf(expected));
    EXPECT_TRUE(back.walls == expected);
    EXPECT_EQ(back.worldSize, (Vec2{120.5, 80.1}));
    EXPECT_THAT(drawing.skipped, IsEmpty());
}

TEST(Export, WktComesBackCoveringTheSame)
{
    const Shapes back
        = shapesOf(arranged(parseWkt(wallsAsWkt(layout())), {.keepsOrigin = true}).walls);
    Shapes both = shapesOf(layout().walls);
    const double area = areaOf(both);
    ASSERT_THAT(back, SizeIs(9));
    EXPECT_EQ(back[4], both[4]);
    EXPECT_EQ(back[6], both[6]);
    both.insert(both.end(), back.begin(), back.end());
    EXPECT_NEAR(areaOf(back), area, 1e-4);
    EXPECT_NEAR(areaOf(both), area, 1e-4);
}

/// Other projects' floor plans, which may not be distributed with this one.
class Samples : public testing::Test {
protected:
    void SetUp() override
    {
        if (!std::filesystem::exists(VOLERY_SAMPLES))
            GTEST_SKIP() << "There is no " VOLERY_SAMPLES;
    }

    static Drawing read(const std::string& name)
    {
        return readDrawing(std::filesystem::path(VOLERY_SAMPLES) / "walls" / name);
    }

    static double freeArea(const WallArrangement& plan)
    {
        return plan.worldSize.x() * plan.worldSize.y() - areaOf(shapesOf(plan.walls));
    }
};

TEST_F(Samples, InkscapeLayer)
{
    const WallArrangement plan = arranged(read("robotsf_classic_doorway.svg"), {}, {"Obstacles"});
    EXPECT_EQ(plan.worldSize, (Vec2{44, 28}));
    EXPECT_THAT(
        shapesOf(plan.walls),
        testing::AllOf(SizeIs(6), testing::Each(testing::VariantWith<Rectangle>(testing::_))));
    expectNoLeaks(plan);
}

TEST_F(Samples, HouseWithFurniture)
{
    const Drawing house = read("hafloorplan_home.svg");
    EXPECT_FALSE(boundsOf(house, partsCalled(house, {"svg3753"})).isEmpty());
    expectNoLeaks(arranged(house, {}, {"path4", "path6", "path8", "path10", "path12"}));
}

TEST_F(Samples, MazeOfArcs)
{
    const WallArrangement plan = arranged(read("weave_maze.svg"), {}, {"stroke:#000000"});
    EXPECT_THAT(shapesOf(plan.walls),
                testing::Each(testing::VariantWith<Line>(testing::Field(&Line::thickness, 2))));
    expectNoLeaks(plan);
}

TEST_F(Samples, Bottleneck)
{
    const WallArrangement plan
        = arranged(read("jupedsim_double_bottleneck.wkt"), {.isWalkable = true});
    EXPECT_EQ(plan.worldSize, (Vec2{24, 5}));
    EXPECT_NEAR(freeArea(plan), 108, 1e-9);
    expectNoLeaks(plan);
}

TEST_F(Samples, Building)
{
    const Drawing building = read("jupedsim_BUW.wkt");
    EXPECT_THAT(std::get<Polygon>(shapesIn(building).at(0)).holes, SizeIs(40));
    const WallArrangement plan = arranged(building, {.isWalkable = true});
    EXPECT_EQ(plan.worldSize, (Vec2{50.25, 32.24}));
    EXPECT_EQ(plan.offset, (Vec2{-8.48, -8.27}));
    EXPECT_NEAR(freeArea(plan), 1377.575, 5e-4);
    expectNoLeaks(plan);
}

} // namespace
} // namespace volery
