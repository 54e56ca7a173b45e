#pragma once

#include "widgets/film/film_plan.h"

#include <QImage>

namespace volery {

class Catalogue;
class OutputFile;

/// One frame, as a film of `plan` would show it, with the run in its text. It needs what a `Film`
/// does, and throws InputError or RunError for the same causes.
///
/// For the viewport's picture, give the plan its subject's view, style, track and occupancy.
QImage photograph(const Snapshot& state, const FilmPlan& plan, const Catalogue& catalogue);

/// `frame`, with what it can be traced by in its text. `toml` is the run, as `runText` gives it.
QImage labelled(const QImage& frame, const Scenario& run, const std::string& toml,
                std::int64_t step);

/// Leaves `file` to be committed. Throws RunError.
void writePng(const QImage& image, OutputFile& file);

} // namespace volery
