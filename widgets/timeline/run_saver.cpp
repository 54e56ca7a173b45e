#include "widgets/timeline/run_saver.h"

#include "volery/run/provenance.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/output_file.h"
#include "widgets/document/document.h"
#include "widgets/look/text.h"
#include "widgets/panels/errand.h"

namespace volery {

namespace {

/// The hash is that of the last step as it is sampled, which the window may have edited since.
Provenance saveRun(Checkpoint checkpoint, std::int64_t lastStep, const Catalogue& catalogue,
                   const std::filesystem::path& file)
{
    Runner runner(std::move(checkpoint), catalogue, {});
    runToEnd(runner, {.steps = lastStep}, {});
    const Scenario run = recordedRun(runner.setUp(), runner.state(), catalogue.schemas());
    saveScenario(run, file, catalogue.schemas());
    return *run.recorded;
}

} // namespace

RunSaver::RunSaver(Document& document, Playback& playback, QObject* parent)
    : QObject(parent)
    , document_(document)
    , playback_(playback)
{
}

void RunSaver::save(const std::filesystem::path& file)
{
    const QString name = QString::fromStdString(file.filename().string());
    const bool holdsRun = document_.setUp().recorded || document_.wouldSaveOverRun();
    if (!holdsRun && !document_.file().empty() && isSameFile(file, document_.file())) {
        emit document_.failed(
            tr("\"%1\" is the open scenario. Save the run under another name.").arg(name));
        return;
    }
    document_.whenSettled([=, this] { saveTimeline(file, name); });
}

void RunSaver::saveTimeline(const std::filesystem::path& file, const QString& name)
{
    if (playback_.isLoading()) {
        emit document_.failed(tr("The run is still starting, so there is nothing to save yet."));
        return;
    }
    const std::int64_t lastStep = playback_.extent().end.step;
    playback_.fetchBefore(lastStep, [=, this](Checkpoint checkpoint) {
        checkpoint.run = document_.presented(std::move(checkpoint.run));
        auto* errand = new Errand;
        errand->setParent(this);
        connect(errand, &Errand::failed, &document_, &Document::failed);
        const auto end = [this, errand] {
            --saving_;
            errand->deleteLater();
        };
        connect(errand, &Errand::failed, this, end);
        ++saving_;
        errand->request([=, this, checkpoint = std::move(checkpoint),
                         &catalogue = playback_.catalogue()]() mutable {
            const Provenance saved = saveRun(std::move(checkpoint), lastStep, catalogue, file);
            return [=, this] {
                end();
                emit document_.remarked(
                    tr("Saved the run as \"%1\". At step %2 its hash is %3.")
                        .arg(name, countText(saved.step), QString::fromStdString(saved.hash)));
            };
        });
    });
}

} // namespace volery
