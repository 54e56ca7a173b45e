#include "volery/scenario/long_toml.h"

#include "volery/base/error.h"
#include "volery/base/memory.h"
#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/scenario/keys.h"
#include "volery/scenario/ranges.h"

#include <optional>

namespace volery {
namespace {

constexpr std::string_view eventHeader = "\n[[event]]";
constexpr std::size_t bytesInPiece = std::size_t{1} << 20;

/// The end of the piece that starts at `start`, which has at least one event.
std::size_t endOfPiece(std::string_view text, std::size_t start)
{
    const std::size_t firstEvent = std::min(text.find(eventHeader, start), text.size());
    return std::min(text.find(eventHeader, firstEvent + bytesInPiece), text.size());
}

void shiftLines(Lines& lines, int by)
{
    lines.line += by;
    for (Lines& part : lines.parts)
        shiftLines(part, by);
}

/// False if `piece` has more than events.
bool appendEvents(TomlDocument piece, int linesBefore, TomlDocument& document)
{
    if (entriesOf(piece.root).size() != 1 || isEmpty(document.root))
        return false;
    auto& entries = std::get<Value::Table>(document.root.data);
    const auto entry = findSpelled(entries, "event", &Value::Entry::key);
    auto* events = entry == entries.end() ? nullptr : std::get_if<Value::List>(&entry->value.data);
    if (!events || document.lines.parts.empty())
        return false;
    Lines& lines = document.lines.parts[entry - entries.begin()];
    lines.parts.resize(events->size(), {lines.line});
    shiftLines(piece.lines, linesBefore);
    auto& more = std::get<Value::List>(std::get<Value::Table>(piece.root.data).front().value.data);
    for (std::size_t index = 0; index < more.size(); ++index) {
        events->push_back(std::move(more[index]));
        lines.parts.push_back(piece.lines.of(0).of(index));
    }
    return true;
}

/// Nothing if the pieces do not stand alone: a cut may fall within a string, other tables may
/// follow the events, or the file may have a fault.
std::optional<TomlDocument> parseInPieces(std::string_view text, const std::string& fileName)
{
    TomlDocument document;
    int linesBefore = 0;
    for (std::size_t start = 0; start < text.size();) {
        reportProgress("Reading the file", double(start) / double(text.size()));
        const std::string_view piece = text.substr(start, endOfPiece(text, start) - start);
        try {
            const ProgressObserver hidesShareOfPiece({});
            if (start == 0)
                document = parseToml(piece, fileName);
            else if (!appendEvents(parseToml(piece, fileName), linesBefore, document))
                return std::nullopt;
        } catch (const InputError&) {
            return std::nullopt;
        }
        linesBefore += int(std::ranges::count(piece, '\n'));
        start += piece.size();
    }
    return document;
}

} // namespace

bool isOverFileLimit(std::string_view text)
{
    const std::string_view start = text.substr(0, limits::fileBytes);
    return text.size() > limits::fileBytes && start.find("\n[recorded]") == std::string_view::npos
        && start.find(eventHeader) == std::string_view::npos;
}

TomlDocument parseLongToml(std::string_view text, const std::string& fileName)
{
    if (endOfPiece(text, 0) < text.size() && !isOverFileLimit(text)) {
        constexpr double memoryPerByte = 20; // Measured on runs that were steered with the pointer.
        requireMemory(memoryPerByte * double(text.size()), fileName + ": its events", {});
        if (std::optional<TomlDocument> document = parseInPieces(text, fileName))
            return std::move(*document);
    }
    return parseToml(text, fileName);
}

} // namespace volery
