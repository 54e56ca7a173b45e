#include "widgets/film/frame_sink.h"

#include "volery/base/output_file.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/io/saved_run.h"
#include "volery/io/video/frame_folder.h"
#include "volery/io/video/video_file.h"
#include "volery/run/provenance.h"
#include "widgets/film/still.h"

namespace volery {

namespace {

class VideoSink : public FrameSink {
public:
    VideoSink(const std::filesystem::path& file, const Scenario& run, const Schemas& schemas,
              const std::stop_token& stop)
        : name_(file)
        , schemas_(schemas)
        , file_(file, {run.video.width, run.video.height, run.video.fps},
                {runSummary(run), runText(run, schemas, file)}, stop)
    {
    }

    void add(const QImage& frame, const State& /*state*/) override
    {
        file_.add({reinterpret_cast<const char*>(frame.bits()), std::size_t(frame.sizeInBytes())});
    }

    void finish(const Scenario& run, const State& last, Completion completion) override
    {
        file_.finish(
            {runSummary(run, last.step), savedRunText(run, last, completion, schemas_, name_)});
    }

    void discard() override { file_.discard(); }
    std::vector<std::string> takeNotices() override { return file_.takeNotices(); }

private:
    std::filesystem::path name_;
    const Schemas& schemas_;
    VideoFile file_;
};

class PngSink : public FrameSink {
public:
    PngSink(const std::filesystem::path& folder, const Scenario& run, const Schemas& schemas)
        : folder_(folder)
        , run_(run)
        , toml_(runText(run, schemas, folder / "frame.png"))
    {
    }

    void add(const QImage& frame, const State& state) override
    {
        QImage image = labelled(frame, run_, toml_, state.step, state.scenario->seed);
        // A take that begins where its run branches off belongs to the new seed.
        if (std::exchange(isEmpty_, false)) {
            image.setText("Title", QString::fromStdString(runSummary(run_, state.step + 1)));
            image.setText("Seed", QString::number(seedAfter(state)));
        }
        folder_.add([&](const std::filesystem::path& name) {
            OutputFile file(name);
            writePng(image, file);
            file.commit();
        });
    }

    void finish(const Scenario& /*run*/, const State& /*last*/, Completion /*completion*/) override
    {
    }
    void discard() override { folder_.discard(); }

private:
    FrameFolder folder_;
    Scenario run_;
    std::string toml_;
    bool isEmpty_ = true;
};

} // namespace

std::unique_ptr<FrameSink> FrameSink::open(const std::filesystem::path& file, const Scenario& run,
                                           const Catalogue& catalogue, const std::stop_token& stop)
{
    if (videoFormatOf(file) == VideoFormat::Frames)
        return std::make_unique<PngSink>(file, run, catalogue.schemas());
    return std::make_unique<VideoSink>(file, run, catalogue.schemas(), stop);
}

} // namespace volery
