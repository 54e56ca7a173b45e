#pragma once

#include "volery/scenario/scenario.h"

#include <filesystem>

namespace volery {

/// The walls on a page that is the world. Importing it gives the same walls in the same world,
/// except that a doorway comes back as its two lines.
std::string wallsAsSvg(const Scenario& scenario);

/// One collection, with a wall on each line. WKT has no curves or thickness, so whatever has an
/// area becomes polygons.
std::string wallsAsWkt(const Scenario& scenario);

/// As the extension of `file` says. Throws InputError if that is neither .svg nor .wkt, or there
/// are no walls.
std::string exportedWalls(const Scenario& scenario, const std::filesystem::path& file);

/// Whether it is just as `wallsAsSvg` wrote it. WKT has no place for a mark that would tell.
bool isUneditedExport(std::string_view text);

} // namespace volery
