#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace volery {

/// Anything that a path can name. An empty value stands for "not set: use the default".
struct Value {
    using List = std::vector<Value>;
    using Table = std::vector<std::pair<std::string, Value>>; ///< In the order written.

    std::variant<std::monostate, bool, double, std::string, List, Table> data;

    bool operator==(const Value&) const = default;
};

} // namespace volery
