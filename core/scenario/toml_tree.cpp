#include "volery/scenario/toml_tree.h"

#include "volery/scenario/assignments.h"
#include "volery/scenario/lists.h"

#include <fmt/core.h>

namespace volery {
namespace {

std::string foldedWithoutQuotes(std::string_view text)
{
    std::string word(trimmed(text));
    std::erase_if(word, [](char letter) { return letter == '"' || letter == '\''; });
    return folded(word);
}

/// Nothing unless the TOML value `text` is a number.
std::optional<double> tomlNumberIn(std::string_view text)
{
    const Value value = text.find_first_of("+-0123456789") == 0 ? parseValue(text) : Value{};
    const auto* number = std::get_if<double>(&value.data);
    return number ? std::optional(*number) : std::nullopt;
}

/// Dots divide a key even within quotes, as they do in the paths of events and sweeps.
TomlTree& subtreeAt(TomlTree& table, std::string_view key)
{
    TomlTree* tree = &table;
    for (const std::string_view word : split(key, '.')) {
        if (!tree->elements.empty())
            tree = &tree->elements.back();
        tree = &tree->entries[foldedWithoutQuotes(word)];
    }
    return *tree;
}

void placeNode(TomlNode& node, TomlTree& tree)
{
    // One table may be written in two spellings.
    if (tree.node)
        std::ranges::copy(std::exchange(node.comments, {}),
                          std::back_inserter(tree.node->comments));
    else
        tree.node = &node;
    for (TomlNode& part : node.parts)
        placeNode(part,
                  part.key.empty() ? tree.elements.emplace_back() : subtreeAt(tree, part.key));
}

/// An item without an id gets the next one, as it does when the scenario is read.
void keyItemsById(TomlTree& list)
{
    double next = 0;
    for (TomlTree& item : std::exchange(list.elements, {})) {
        const TomlNode* given = item.at("id").node;
        const double id = given ? tomlNumberIn(given->text).value_or(next) : next;
        next = std::max(next, id + 1);
        list.entries[std::to_string(std::int64_t(id))] = std::move(item);
    }
}

/// The user's edits may come between the scenario's own events, so each origin is counted apart.
void keyEventsByStep(TomlTree& list)
{
    std::map<std::string, int> counts;
    for (TomlTree& event : std::exchange(list.elements, {})) {
        const std::string origin = event.at("origin").fingerprint();
        const std::string key = fmt::format("{} {}", event.at("step").fingerprint(),
                                            origin.empty() ? "scenario" : origin);
        list.entries[fmt::format("{} {}", key, counts[key]++)] = std::move(event);
    }
}

bool markComments(TomlTree& tree)
{
    tree.hasComments = tree.node && !tree.node->comments.empty();
    for (auto& [key, entry] : tree.entries)
        tree.hasComments |= markComments(entry);
    for (TomlTree& element : tree.elements)
        tree.hasComments |= markComments(element);
    return tree.hasComments;
}

} // namespace

const TomlTree& TomlTree::at(std::string_view key) const
{
    static const TomlTree none;
    const auto entry = entries.find(folded(key));
    return entry == entries.end() ? none : entry->second;
}

std::string TomlTree::fingerprint() const
{
    if (node && node->kind == TomlNode::Kind::Plain) {
        const std::optional<double> number = tomlNumberIn(node->text);
        return number ? fmt::format("{}", *number) : foldedWithoutQuotes(node->text);
    }
    if (elements.size() == 1) // Many keys take one value in place of a list.
        return elements.front().fingerprint();
    std::string text;
    for (const auto& [key, entry] : entries)
        text += fmt::format("{}=({})", key, entry.fingerprint());
    for (const TomlTree& element : elements)
        text += fmt::format("({})", element.fingerprint());
    return text;
}

TomlTree treeOfOutline(TomlOutline& outline)
{
    TomlTree root;
    TomlTree* table = &root;
    for (TomlNode& node : outline.statements) {
        TomlTree* tree = &subtreeAt(node.isHeader() ? root : *table, node.key);
        if (node.kind == TomlNode::Kind::ListHeader)
            tree = &tree->elements.emplace_back();
        placeNode(node, *tree);
        if (node.isHeader())
            table = tree;
    }
    for (auto& [key, list] : root.entries) {
        if (key == "event")
            keyEventsByStep(list);
        else if (std::ranges::count(itemKindNames, key) > 0)
            keyItemsById(list);
    }
    markComments(root);
    return root;
}

} // namespace volery
