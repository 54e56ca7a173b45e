#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace volery::validation {

/// A quick study runs fewer seeds and settings, each as long as in a full one.
enum class Effort { Quick, Full };

/// One measured number beside what was published. Without bounds it is only reported.
struct Finding {
    std::string subject;
    std::string published;
    double value = 0;
    std::optional<double> atLeast;
    std::optional<double> atMost;

    /// A value that is not a number meets no bound.
    bool isMet() const { return (!atLeast || value >= *atLeast) && (!atMost || value <= *atMost); }
};

struct Results {
    std::vector<Finding> findings;
    std::map<std::string, std::string> data; ///< The text of the figures' data files, by name.
};

Results collectiveMemory(Effort effort);
Results leadership(Effort effort);
Results vicsek(Effort effort);
Results physarum(Effort effort);

struct Study {
    std::string name; ///< Also that of its figures' script, and of its table in the manual.
    Results (*run)(Effort);
};

const std::vector<Study>& studies();

/// In Markdown.
std::string tableOf(const std::vector<Finding>& findings);

/// `page` with `table` in place of what stands between `<!-- NAME -->` and `<!-- end -->`.
/// Throws RunError if the page has no such place.
std::string withTable(std::string page, const std::string& name, const std::string& table);

} // namespace volery::validation
