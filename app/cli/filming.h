#pragma once

#include "subcommand.h"
#include "volery/base/output_lock.h"
#include "volery/io/video/film_module.h"

namespace volery {

class Outputs;
class RunOutputs;
struct RunStart;

/// The pictures of `run`: --video and --image, with --size and --fps. It must outlive them.
class Filming {
public:
    /// Throws InputError, as `addTo` does. Make it while `start` still has its state.
    Filming(const Arguments& arguments, const RunStart& start, const Catalogue& catalogue);

    void addTo(RunOutputs& written, Outputs& outputs);

private:
    FilmModule& filmModule();

    const Arguments& arguments_;
    const Catalogue& catalogue_;
    FilmModule::Order order_;
    std::optional<OutputLock> framesLock_;
    std::unique_ptr<FilmModule> module_;
};

} // namespace volery
