#include "data_output.h"

#include "console.h"
#include "run_outputs.h"
#include "run_start.h"
#include "volery/io/data_files.h"
#include "volery/io/trajectories/trajectory.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace volery {
namespace {

/// One file with its saved run, which appear or fail together. Its part is brought up to date each
/// second, and before each checkpoint.
class DataOutput : public Recorder {
public:
    DataOutput(const RunStart& start, const Outputs& outputs, const FrameSource& source,
               const Schemas& schemas, std::optional<std::int64_t> checkpointEvery, bool sparesRoom)
        : source_(source)
        , checkpointEvery_(checkpointEvery)
        , isResumed_(start.plan.isResumed)
        , outputs_(outputs.branch())
        , files_(outputs_, schemas,
                 {OutputFile::Delivery::InInstalments, start.isAsInFile ? start.source.file : "",
                  sparesRoom})
    {
    }

    DataFiles& files() { return files_; }

    /// On a full disk, H5MD loses all that came after it was last secured. Securing it whenever the
    /// samples have doubled keeps that loss to half at most.
    void secureAtEachDoubling() { securesAtDoublings_ = true; }

    void observe(const State& state) override
    {
        // No sooner, since a run that is refused changes nothing.
        if (!std::exchange(hasBegun_, true))
            begin(state);
        const std::scoped_lock lock(mutex_);
        flushIfDue(checkpointEvery_ && state.step % *checkpointEvery_ == 0);
    }

    void record(FrameSource& source) override
    {
        const std::scoped_lock lock(mutex_);
        flushIfDue();
        // If this throws, half a sample must not be secured.
        hasNewSamples_ = false;
        files_.record(source);
        hasNewSamples_ = true;
        flushIfDue(securesAtDoublings_ && std::has_single_bit(++samples_));
    }

    void finish(Completion completion) override
    {
        timer_ = {};
        flushIfDue(true); // so that the last samples stay even if the saved run does not fit
        files_.close(source_.setUp(), source_.state(), completion);
        printWarnings(files_.commit());
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds interval{1};

    void begin(const State& first)
    {
        printWarnings(outputs_.makeWay(isResumed_));
        files_.showParts(source_.setUp(), first);
        try {
            timer_ = std::jthread([this](const std::stop_token& stop) { keepTime(stop); });
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): each step looks too
        }
    }

    /// Writes the new samples to the disk, if that is urgent or a second has passed. Needs the
    /// lock.
    void flushIfDue(bool isUrgent = false)
    {
        if (failure_)
            std::rethrow_exception(failure_);
        if (!hasNewSamples_ || (!isUrgent && Clock::now() < due_))
            return;
        hasNewSamples_ = false;
        files_.secure();
        due_ = Clock::now() + interval;
    }

    /// Secures the file on time even while the run is held up, by a long step or by another output.
    void keepTime(const std::stop_token& stop)
    {
        std::mutex own;
        std::unique_lock sleeping(own);
        std::condition_variable_any never;
        const auto isStopped = [&] { return stop.stop_requested(); };
        while (!never.wait_for(sleeping, stop, std::chrono::milliseconds(250), isStopped)) {
            std::unique_lock lock(mutex_, std::defer_lock);
            try {
                files_.synchronise(); // without the lock, so that the run waits less for the disk
                lock.lock();
                flushIfDue();
            } catch (const std::exception&) {
                if (!lock)
                    lock.lock();
                failure_ = std::current_exception();
                return;
            }
        }
    }

    const FrameSource& source_;
    std::optional<std::int64_t> checkpointEvery_;
    bool isResumed_;
    bool hasBegun_ = false;
    bool securesAtDoublings_ = false;
    std::uint64_t samples_ = 0;
    Outputs outputs_;

    std::mutex mutex_; ///< Guards the rest.
    DataFiles files_;
    bool hasNewSamples_ = false;
    Clock::time_point due_;
    std::exception_ptr failure_; ///< From the timer's thread.

    std::jthread timer_; ///< Last, so that it ends before the rest goes.
};

} // namespace

void addDataOutputs(RunOutputs& written, const Arguments& arguments, const RunStart& start,
                    const Outputs& outputs, const FrameSource& source, const Schemas& schemas,
                    std::optional<std::int64_t> checkpointEvery)
{
    namespace fs = std::filesystem;
    const bool hasOthers
        = std::ranges::any_of(std::array{"metrics", "checkpoint", "video", "image"},
                              [&](const char* option) { return arguments.has(option); });
    const auto add = [&](const std::string& option, const auto& open) {
        const auto file = arguments.value(option);
        if (!file)
            return;
        auto output = std::make_unique<DataOutput>(start, outputs, source, schemas, checkpointEvery,
                                                   hasOthers);
        readingOption(option, [&] { open(*output, *file); });
        written.add(*file, std::move(output));
    };
    add("metrics", [&](DataOutput& output, const fs::path& file) {
        output.files().addMetrics(file, source.metricNames(), DataFiles::MeasuredBy::Source);
    });
    add("trajectory", [](DataOutput& output, const fs::path& file) {
        output.files().addTrajectory(file);
        if (trajectoryFormatOf(file).isHdf5)
            output.secureAtEachDoubling();
    });
}

} // namespace volery
