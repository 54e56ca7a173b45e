#pragma once

#include "volery/base/error.h"
#include "volery/scenario/value.h"

#include <string_view>

namespace volery {

/// An InputError that reads "PATH: REASON". Code that checks a value need not know where it
/// lies: each caller on the way up puts its own part in front of the path.
class Refusal : public InputError {
public:
    explicit Refusal(const std::string& reason, const std::string& path = {});

    Refusal under(std::string_view parent) const;

    /// For a fault that is written at `path`, such as in an event, but shows at this one's.
    Refusal elsewhere(const std::string& path, const std::string& preface = {}) const;

private:
    std::string reason_;
};

/// Calls `action`, and puts `parent` in front of the path of a Refusal that it throws.
template <typename Action>
decltype(auto) within(std::string_view parent, const Action& action)
{
    try {
        return action();
    } catch (const Refusal& refusal) {
        throw refusal.under(parent);
    }
}

/// "must be ALLOWED, not GIVEN."
Refusal wrongValue(std::string_view allowed, const Value& given);

/// That no `thing` is called `word`, with the nearest of `names` and a list of them.
Refusal unknownName(std::string_view thing, std::string_view word,
                    const std::vector<std::string>& names, const std::string& path = {});

/// "a, b or c", cut short if there are very many.
std::string listed(const std::vector<std::string>& names, std::string_view conjunction);

/// "a.b", or whichever of the two is not empty.
std::string joinedPath(std::string_view parent, std::string_view child);

} // namespace volery
