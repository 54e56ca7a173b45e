#include "../scenario/scratch_folder.h"
#include "drawings.h"

namespace volery::drawings {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string refusalOfFile(const std::string& bytes)
{
    const ScratchFolder folder;
    return refusalOf([&] { readDrawing(folder.write("plan", bytes)); });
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

TEST(Wkt, TakesACommentThatIsNotUtf8)
{
    const ScratchFolder folder;
    EXPECT_THAT(shapesIn(readDrawing(folder.write("plan", "# caf\xe9\nLINESTRING (0 1, 2 0)"))),
                ElementsAre(Line{{{0, 1}, {2, 0}}}));
}

} // namespace
} // namespace volery::drawings
