#include "filming.h"

#include "console.h"
#include "loading.h"
#include "run_start.h"
#include "volery/io/outputs.h"
#include "volery/io/video_format.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/spelling.h"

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
    order.run.video = now.video;
    order.view = now.view;
    return order;
}

/// A device or a pipe is no input, and replaces nothing.
void reserve(Outputs& outputs, const fs::path& file)
{
    if (std::error_code missing; !is_other(status(file, missing)))
        outputs.reserve(file);
}

void checkImageName(const fs::path& file)
{
    if (file.has_extension() && folded(file.extension().string()) != ".png")
        throw InputError(
            fmt::format("cannot write {} files. Use .png.", file.extension().string()));
}

} // namespace

Filming::Filming(const Arguments& arguments, const RunStart& start, const Catalogue& catalogue,
                 Outputs& outputs)
{
    FilmModule::Order order = orderOf(arguments, start, catalogue.schemas());
    applyShape(arguments, order.run, catalogue.schemas());
    if (const auto file = arguments.value("video")) {
        readingOption("video", [&] {
            if (videoFormatOf(*file) != VideoFormat::Frames)
                reserve(outputs, *file);
            module_ = FilmModule::load();
            recorders_.push_back(module_->video(*file, order, catalogue));
        });
    }
    if (const auto file = arguments.value("image")) {
        readingOption("image", [&] {
            checkImageName(*file);
            reserve(outputs, *file);
            if (!module_)
                module_ = FilmModule::load();
            recorders_.push_back(module_->still(*file, order, catalogue));
        });
    }
}

Filming::~Filming() = default;

template <typename Action>
void Filming::forEach(const Action& action)
{
    for (std::unique_ptr<Recorder>& recorder : recorders_) {
        try {
            if (recorder)
                action(*recorder);
        } catch (const std::runtime_error& error) {
            failures_.emplace_back(error.what());
            recorder.reset();
        } catch (const std::bad_alloc&) {
            failures_.emplace_back("there is not enough memory for the picture.");
            recorder.reset();
        }
    }
}

void Filming::observe(const State& state)
{
    forEach([&](Recorder& recorder) { recorder.observe(state); });
}

void Filming::record(Runner& runner)
{

    forEach([&](Recorder& recorder) { recorder.record(runner); });
}

void Filming::finish()
{
    forEach([](Recorder& recorder) { recorder.finish(); });
}

std::optional<std::string> Filming::takeNewFailure()
{
    return taken_ < failures_.size() ? std::optional(failures_[taken_++]) : std::nullopt;
}

void Filming::reportFailure() const
{
    if (!failures_.empty())
        throw RunError(fmt::format("{}", fmt::join(failures_, "\nerror: ")));
}

} // namespace volery
