#include "volery/scenario/element_matching.h"

#include <algorithm>
#include <tuple>

namespace volery {
namespace {

/// The share of their keys that two tables agree in.
double shareInCommon(const TomlTree& a, const TomlTree& b)
{
    const auto common = std::ranges::count_if(a.entries, [&](const auto& entry) {
        return entry.second.fingerprint() == b.at(entry.first).fingerprint();
    });
    return double(common) / double(std::ssize(a.entries) + std::ssize(b.entries) - common);
}

class ElementMatcher {
public:
    ElementMatcher(const std::vector<TomlTree>& before, const std::vector<TomlTree>& now)
        : before_(before)
        , now_(now)
        , places_(before.size())
        , isTaken_(now.size())
    {
    }

    std::vector<std::optional<std::size_t>> match()
    {
        matchEqual();
        if (looksMoved()) {
            std::ranges::fill(places_, std::nullopt);
            isTaken_.assign(now_.size(), false);
        }
        matchSimilarTables();
        matchSuccessors();
        return std::move(places_);
    }

private:
    void pair(std::size_t old, std::size_t place)
    {
        if (places_[old] || place >= now_.size() || isTaken_[place])
            return;
        places_[old] = place;
        isTaken_[place] = true;
    }

    std::size_t matched() const { return std::ranges::count(isTaken_, true); }

    void matchEqual()
    {
        std::multimap<std::string, std::size_t> unmatched;
        for (std::size_t place = 0; place < now_.size(); ++place)
            unmatched.emplace(now_[place].fingerprint(), place);
        for (std::size_t old = 0; old < before_.size(); ++old) {
            const std::string fingerprint = before_[old].fingerprint();
            if (const auto equal = unmatched.lower_bound(fingerprint);
                equal != unmatched.end() && equal->first == fingerprint) {
                pair(old, equal->second);
                unmatched.erase(equal);
            }
        }
    }

    /// When a whole shape is moved, one corner may land where another was.
    bool looksMoved() const
    {
        const auto isNamed = [](const TomlTree& element) {
            return !element.entries.empty() || element.node->text.find_first_of("\"'") == 0;
        };
        return before_.size() == now_.size() && 2 * matched() <= now_.size()
            && std::ranges::none_of(before_, isNamed);
    }

    void matchSimilarTables()
    {
        // Each is compared with each. Longer lists, of inserted walls, keep their order anyway.
        constexpr std::size_t mostCompared = 300;
        if (std::max(before_.size(), now_.size()) > mostCompared)
            return;
        std::vector<std::tuple<double, std::size_t, std::size_t>> bestFirst;
        for (std::size_t old = 0; old < before_.size(); ++old) {
            for (std::size_t place = 0; !before_[old].entries.empty() && place < now_.size();
                 ++place) {
                if (const double share = shareInCommon(before_[old], now_[place]); share > 0)
                    bestFirst.emplace_back(-share, old, place);
            }
        }
        std::ranges::sort(bestFirst);
        for (const auto& [share, old, place] : bestFirst)
            pair(old, place);
    }

    /// What was changed in place still follows what it followed before.
    void matchSuccessors()
    {
        std::size_t next = 0;
        for (std::size_t old = 0; old < before_.size(); ++old) {
            pair(old, next);
            if (const std::optional<std::size_t> place = places_[old])
                next = *place + 1;
        }
    }

    const std::vector<TomlTree>& before_;
    const std::vector<TomlTree>& now_;
    std::vector<std::optional<std::size_t>> places_;
    std::vector<bool> isTaken_;
};

} // namespace

std::vector<std::optional<std::size_t>> matchElements(const std::vector<TomlTree>& before,
                                                      const std::vector<TomlTree>& now)
{
    return ElementMatcher(before, now).match();
}

} // namespace volery
