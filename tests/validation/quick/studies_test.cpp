#include "study.h"
#include "volery/base/error.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace volery::validation {

void PrintTo(const Study& study, std::ostream* stream)
{
    *stream << study.name;
}

namespace {

class Published : public testing::TestWithParam<Study> { };

TEST_P(Published, ResultsAreReproduced)
{
    const std::vector<Finding> findings = GetParam().run(Effort::Quick).findings;
    EXPECT_TRUE(std::ranges::any_of(
        findings, [](const Finding& finding) { return finding.atLeast || finding.atMost; }));
    EXPECT_TRUE(std::ranges::all_of(findings, &Finding::isMet)) << tableOf(findings);
}

INSTANTIATE_TEST_SUITE_P(Papers, Published, testing::ValuesIn(studies()), [](const auto& each) {
    std::string name = each.param.name;
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Findings, OutOfBoundsOrUndefinedAreMarkedAsMissed)
{
    EXPECT_EQ(tableOf({{"a", "1", 0.5, 0.5},
                       {"b", "", 0.4, 0.5},
                       {"c", "", 3, 1, 2},
                       {"d", "", NAN, {}, 1},
                       {"e", "", 7}}),
              "| Measure | Published | Volery | Required |\n|---|---|---|---|\n"
              "| a | 1 | 0.5 | ≥ 0.5 |\n"
              "| b |  | 0.4 | ≥ 0.5: **missed** |\n"
              "| c |  | 3 | 1 to 2: **missed** |\n"
              "| d |  | nan | ≤ 1: **missed** |\n"
              "| e |  | 7 |  |\n");
}

TEST(Findings, ReplaceTheirOwnTableAndNothingElse)
{
    const std::string page = "<!-- a -->\nold\n<!-- end -->\n<!-- b -->\nold\n<!-- end -->\ntext";
    EXPECT_EQ(withTable(page, "b", "new\n"),
              "<!-- a -->\nold\n<!-- end -->\n<!-- b -->\n\nnew\n\n<!-- end -->\ntext");
    EXPECT_THROW(withTable(page, "c", "new\n"), RunError);
}

} // namespace
} // namespace volery::validation
