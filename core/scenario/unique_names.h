#pragma once

#include <map>
#include <set>
#include <string>

namespace volery {

/// Hands out names that differ in more than letter case or spelling, as those of one list must.
class UniqueNames {
public:
    UniqueNames() = default;

    /// With the names of `items` taken.
    explicit UniqueNames(const auto& items)
    {
        for (const auto& item : items)
            claim(item.name);
    }

    /// "door" if that is free, and else "door_2", "door_3" and so on. No name stays no name.
    std::string claim(const std::string& wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

} // namespace volery
