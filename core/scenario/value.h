#pragma once

#include <string>
#include <variant>
#include <vector>

namespace volery {

/// Anything that a path can name. An empty value stands for "not set: use the default".
struct Value {
    struct Entry;
    using List = std::vector<Value>;
    using Table = std::vector<Entry>; ///< In the order written.

    std::variant<std::monostate, bool, double, std::string, List, Table> data;

    bool operator==(const Value&) const;
};

struct Value::Entry {
    std::string key;
    Value value;
    bool operator==(const Entry&) const = default;
};

inline bool Value::operator==(const Value&) const = default;

} // namespace volery
