#pragma once

#include "volery/run/recorder.h"
#include "volery/scenario/scenario.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace volery {

class Catalogue;

/// Films runs for a program that links neither Qt Gui nor OpenGL. It must outlive its recorders.
/// Those follow the run's `video` and `view`, and throw InputError if they cannot be made.
class FilmModule {
public:
    struct Order {
        Scenario run;
        std::optional<ViewSettings> view; ///< Default: that of the first state.
        std::function<void(const std::vector<std::string>&)> warn; ///< On the recorder's thread.
        std::optional<std::int64_t> resumedAt; ///< This step shows the caption that its events set.
    };

    virtual ~FilmModule() = default;

    /// A frame for each sample.
    virtual std::unique_ptr<Recorder> video(const std::filesystem::path& file, const Order& order,
                                            const Catalogue& catalogue)
        = 0;

    /// Writes a PNG of the runner's state when it is finished.
    virtual std::unique_ptr<Recorder> still(const std::filesystem::path& file, const Order& order,
                                            const Catalogue& catalogue)
        = 0;
};

/// The type of the module's `volery_open_film`. For the main thread, and one at a time.
using FilmModuleOpener = void(std::unique_ptr<FilmModule>&);

} // namespace volery
