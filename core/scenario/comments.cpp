#include "volery/scenario/comments.h"

#include "volery/scenario/refusal.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <tuple>

namespace volery {
namespace {

void collectNodes(const TomlTree& tree, std::vector<TomlNode*>& nodes)
{
    if (tree.node)
        nodes.push_back(tree.node);
    for (const auto& [key, entry] : tree.entries)
        collectNodes(entry, nodes);
    for (const TomlTree& element : tree.elements)
        collectNodes(element, nodes);
}

const char* positionOfNode(const TomlNode* node)
{
    return node->text.data();
}

/// The window writes a parameter in full where the file may have its bare name.
const TomlTree* entryNow(const TomlTree& table, const std::string& key)
{
    if (table.entries.contains(key))
        return &table.entries.at(key);
    for (const auto& [behaviour, parameters] : table.at("parameters").entries) {
        if (parameters.entries.contains(key))
            return &parameters.entries.at(key);
    }
    return nullptr;
}

/// For the reader of a comment, "door" says more than the id, and so does an event's step.
std::string labelForComments(const std::string& key, const TomlTree& tree)
{
    std::string label = key;
    if (const TomlNode* name = tree.at("name").node)
        label = name->text;
    else if (const TomlNode* step = tree.at("step").node)
        label = fmt::format("(at step {})", step->text);
    std::erase_if(label, [](unsigned char byte) { return byte < ' ' || byte == '"'; });
    return label;
}

/// The share of their keys that two tables agree in.
double shareInCommon(const TomlTree& a, const TomlTree& b)
{
    const auto common = std::ranges::count_if(a.entries, [&](const auto& entry) {
        return entry.second.fingerprint() == b.at(entry.first).fingerprint();
    });
    return double(common) / double(std::ssize(a.entries) + std::ssize(b.entries) - common);
}

/// Finds where each element of a list as it was is in the list as it is now, which may have been
/// edited and reordered.
class ElementMatcher {
public:
    ElementMatcher(const std::vector<TomlTree>& before, const std::vector<TomlTree>& now)
        : before_(before)
        , now_(now)
        , places_(before.size())
        , isTaken_(now.size())
    {
    }

    /// Nothing for an element that has gone.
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

class CommentCarrier {
public:
    explicit CommentCarrier(std::string_view toml)
        : outline_(outlineOfToml(toml))
    {
    }

    std::string carry(const TomlOutline& original, const TomlTree& keys)
    {
        firstOriginal_ = original.statements.empty() ? nullptr : &original.statements.front();
        carry(keys, treeOfOutline(outline_), {});
        keepFirstOnTop();
        outline_.firstComments = original.firstComments;
        std::ranges::copy(original.lastComments, std::back_inserter(outline_.lastComments));
        while (!outline_.lastComments.empty() && outline_.lastComments.back().empty())
            outline_.lastComments.pop_back();
        return tomlOfOutline(outline_);
    }

private:
    using enum TomlComment::Place;

    void carry(const TomlTree& from, const TomlTree& to, const std::string& path)
    {
        if (from.node && !from.node->comments.empty())
            attach(*from.node, to);
        for (const auto& [key, entry] : from.entries) {
            if (entry.hasComments)
                carryOrSetAside(entry, entryNow(to, key),
                                joinedPath(path, labelForComments(key, entry)));
        }
        if (std::ranges::none_of(from.elements, &TomlTree::hasComments))
            return;
        const auto places = ElementMatcher(from.elements, to.elements).match();
        // A list of one may now be written without its brackets.
        const TomlTree* alone = from.elements.size() == 1 && to.elements.empty() ? &to : nullptr;
        for (std::size_t index = 0; index < places.size(); ++index) {
            if (const auto place = places[index]; from.elements[index].hasComments)
                carryOrSetAside(from.elements[index], place ? &to.elements[*place] : alone,
                                joinedPath(path, std::to_string(index)));
        }
    }

    void carryOrSetAside(const TomlTree& from, const TomlTree* to, const std::string& path)
    {
        if (to) {
            carry(from, *to, path);
            return;
        }
        std::vector<TomlNode*> nodes;
        collectNodes(from, nodes);
        std::vector<std::string_view> lines;
        for (const TomlNode* node : nodes) {
            for (const TomlComment& comment : node->comments) {
                if (!comment.text.empty())
                    lines.push_back(comment.text);
            }
        }
        std::ranges::sort(lines, {}, &std::string_view::data);
        outline_.lastComments.emplace_back(
            labels_.emplace_back(fmt::format("# From {}, which is no longer in this file:", path)));
        std::ranges::copy(lines, std::back_inserter(outline_.lastComments));
        outline_.lastComments.emplace_back();
    }

    /// Where `to` has no line of its own, its first line stands for it.
    void attach(const TomlNode& from, const TomlTree& to)
    {
        std::vector<TomlNode*> nodes;
        collectNodes(to, nodes);
        TomlNode& node = to.node ? *to.node : **std::ranges::min_element(nodes, {}, positionOfNode);
        const bool keepsBrackets = to.node && node.kind == TomlNode::Kind::Array;
        for (TomlComment comment : from.comments) {
            if (!keepsBrackets && comment.place >= Opening)
                comment.place = Above;
            node.comments.push_back(comment);
        }
        if (&from == firstOriginal_ && from.comments.front().text.data() < from.text.data())
            first_ = &node;
    }

    /// A comment that opens the file may be about all of it or about its first key. It stays true
    /// either way if that key stays first.
    void keepFirstOnTop()
    {
        std::vector<TomlNode>& nodes = outline_.statements;
        const auto firstHeader = std::ranges::find_if(nodes, &TomlNode::isHeader);
        const auto first = std::find_if(nodes.begin(), firstHeader,
                                        [this](const TomlNode& node) { return &node == first_; });
        if (first != firstHeader)
            std::rotate(nodes.begin(), first, first + 1);
    }

    TomlOutline outline_;
    std::deque<std::string> labels_; ///< The outline has views of these.
    const TomlNode* firstOriginal_ = nullptr;
    const TomlNode* first_ = nullptr;
};

} // namespace

Comments::Comments(SourceText original)
    : text_(std::move(original))
    , outline_(text_ && text_->find('#') != std::string::npos ? outlineOfToml(*text_)
                                                              : TomlOutline())
    , keys_(treeOfOutline(outline_))
{
}

std::string Comments::addedTo(std::string toml) const
{
    if (!keys_.hasComments && outline_.firstComments.empty() && outline_.lastComments.empty())
        return toml;
    return CommentCarrier(toml).carry(outline_, keys_);
}

} // namespace volery
