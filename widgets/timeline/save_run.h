#pragma once

#include <filesystem>

namespace volery {

class Document;
class JobBoard;
class Playback;

/// Saves the whole timeline as a scenario with events, which replays to the hash that it records.
/// Returns at once; the board tells how it goes.
void saveRunAs(const std::filesystem::path& file, Document& document, Playback& playback,
               JobBoard& board);

} // namespace volery
