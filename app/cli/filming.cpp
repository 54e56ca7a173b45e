#include "filming.h"

#include "console.h"
#include "run_outputs.h"
#include "run_start.h"
#include "volery/base/installation.h"
#include "volery/base/spelling.h"
#include "volery/io/outputs.h"
#include "volery/io/video/video_format.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"

#include <fmt/format.h>

namespace volery {
namespace {

namespace fs = std::filesystem;

std::vector<Assignment> sizeOf(std::string_view text)
{
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos)
        throw InputError(fmt::format("must be like 1920x1080, not \"{}\".", text));
    return {{"video.width", parseValue(text.substr(0, cross))},
            {"video.height", parseValue(text.substr(cross + 1))}};
}

void applyShape(const Arguments& arguments, Scenario& run, const Schemas& schemas)
{
    if (const auto size = arguments.value("size")) {
        if (!arguments.has("video") && !arguments.has("image"))
            throw InputError("--size needs --video or --image.");
        readingOption("size", [&] { applyEdit(run, schemas, SetValues{sizeOf(*size)}); });
    }
    if (const auto fps = arguments.value("fps")) {
        if (!arguments.has("video"))
            throw InputError("--fps needs --video.");
        readingOption("fps", [&] {
            applyEdit(run, schemas, SetValues{{{"video.fps", parseValue(*fps)}}});
        });
    }
}

FilmModule::Order orderOf(const Arguments& arguments, const RunStart& start, const Schemas& schemas)
{
    FilmModule::Order order{.run = start.run, .warn = printWarnings};
    if (!start.state)
        return order;
    // With --resume, --set is an event that is still due, and yet is meant for the first frame too.
    Scenario now = *start.state->scenario;
    for (const Event& event : std::span(start.run.events).subspan(start.state->eventsDone)) {
        if (arguments.has("set") && event.step == start.state->step)
            applyEdit(now, schemas, event.edit);
    }
    // The frame is fixed for a whole film, but the caption follows the run's events from step 0.
    now.video.caption = order.run.video.caption;
    order.run.video = now.video;
    order.view = now.view;
    if (arguments.has("set"))
        order.resumedAt = start.state->step;
    return order;
}

/// A device or a pipe is no input, and replaces nothing.
void reserve(Outputs& outputs, const fs::path& file, FileKind kind)
{
    if (std::error_code missing; !is_other(status(file, missing)))
        outputs.reserve(file, kind);
}

void checkImageName(const fs::path& file)
{
    if (file.has_extension() && folded(file.extension().string()) != ".png")
        throw InputError(
            fmt::format("cannot write {} files. Use .png.", file.extension().string()));
}

} // namespace

Filming::Filming(const Arguments& arguments, const RunStart& start, const Catalogue& catalogue)
    : arguments_(arguments)
    , catalogue_(catalogue)
    , order_(orderOf(arguments, start, catalogue.schemas()))
{
    applyShape(arguments, order_.run, catalogue.schemas());
}

FilmModule& Filming::filmModule()
{
    if (module_)
        return *module_;
    auto* open = Module{"film"}.find<FilmModuleOpener>("volery_open_film");
    if (open == nullptr)
        throw InputError("this Volery was built without VOLERY_GUI, which videos and images need.");
    open(module_);
    return *module_;
}

void Filming::addTo(RunOutputs& written, Outputs& outputs)
{
    if (const auto file = arguments_.value("video")) {
        readingOption("video", [&] {
            if (videoFormatOf(*file) != VideoFormat::Frames)
                reserve(outputs, *file, FileKind::Video);
            else
                framesLock_.emplace(*file);
            written.add(*file, filmModule().video(*file, order_, catalogue_));
        });
    }
    if (const auto file = arguments_.value("image")) {
        readingOption("image", [&] {
            checkImageName(*file);
            reserve(outputs, *file, FileKind::Image);
            written.add(*file, filmModule().still(*file, order_, catalogue_));
        });
    }
}

} // namespace volery
