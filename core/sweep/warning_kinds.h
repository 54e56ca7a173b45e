#pragma once

#include <set>
#include <string>

namespace volery {

/// Tells the first warning of each kind from the thousands like it that a sweep's runs may give.
/// Two are of one kind if they differ only in their numbers.
class WarningKinds {
public:
    /// True if it is the first of its kind, and there is room for another kind.
    bool add(const std::string& warning);

private:
    std::set<std::string> kinds_;
};

} // namespace volery
