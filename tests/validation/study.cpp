#include "study.h"

#include "volery/base/error.h"

#include <fmt/core.h>

namespace volery::validation {
namespace {

std::string requirementOf(const Finding& finding)
{
    if (finding.atLeast && finding.atMost)
        return fmt::format("{:.3g} to {:.3g}", *finding.atLeast, *finding.atMost);
    if (finding.atLeast)
        return fmt::format("≥ {:.3g}", *finding.atLeast);
    return finding.atMost ? fmt::format("≤ {:.3g}", *finding.atMost) : "";
}

} // namespace

const std::vector<Study>& studies()
{
    static const std::vector<Study> all{{"collective-memory", collectiveMemory},
                                        {"leadership", leadership},
                                        {"vicsek", vicsek},
                                        {"physarum", physarum}};
    return all;
}

std::string tableOf(const std::vector<Finding>& findings)
{
    std::string table = "| Measure | Published | Volery | Required |\n|---|---|---|---|\n";
    for (const Finding& finding : findings)
        table += fmt::format("| {} | {} | {:.3g} | {}{} |\n", finding.subject, finding.published,
                             finding.value, requirementOf(finding),
                             finding.isMet() ? "" : ": **missed**");
    return table;
}

std::string withTable(std::string page, const std::string& name, const std::string& table)
{
    const std::string opening = fmt::format("<!-- {} -->\n", name);
    const std::size_t begin = page.find(opening);
    const std::size_t end = page.find("<!-- end -->", begin);
    if (end == std::string::npos)
        throw RunError(fmt::format("The page needs <!-- {} --> and then <!-- end -->.", name));
    return page.replace(begin, end - begin, opening + "\n" + table + "\n");
}

} // namespace volery::validation
