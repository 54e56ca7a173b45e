#pragma once

#include "volery/scenario/keys.h"
#include "volery/scenario/scenario.h"

namespace volery {

class ItemIndex;

/// A path in a form that outlasts the renaming of its item.
struct Target {
    std::optional<ItemReference> item; ///< Nothing for the scenario's own settings.
    std::string path;                  ///< Within the item.

    /// Whether `other` is this value or a part of it.
    bool covers(const Target& other) const;

    /// False once its item has been removed, after which it has no `fullPath`.
    bool hasItem(const Scenario& scenario) const;
    std::string fullPath(const Scenario& scenario) const;

    auto operator<=>(const Target&) const = default;
};

/// Where a path leads: to a key, and perhaps on into the lists that it holds.
struct Place {
    Target target;
    std::string itemPath; ///< "wall.door", or empty.
    std::string keyPath;  ///< In full, without `indices`.
    Key key;
    std::vector<std::size_t> indices;

    std::string path() const { return joinedPath(itemPath, target.path); }
    form::Numeric numeric() const;
    Value get() const;

    /// Checks the value itself, but not how it fits with the rest.
    void set(const Value& value) const;
};

/// Throws a Refusal if the path names nothing.
Place findPlace(Scenario& scenario, const Schemas& schemas, std::string_view path,
                ItemIndex* index = nullptr);

/// The item that `path` begins by naming, if there is one.
std::optional<ItemReference> itemInPath(const Scenario& scenario, std::string_view path,
                                        ItemIndex* index = nullptr);

} // namespace volery
