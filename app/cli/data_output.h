#pragma once

#include "subcommand.h"
#include "volery/scenario/scenario.h"

namespace volery {

class FrameSource;
class Outputs;
class RunOutputs;
struct RunStart;

/// Adds --metrics and --trajectory to `written`. With `checkpointEvery` they are secured at each
/// such step too, so add the checkpoint after them. `source` must outlive them. Throws InputError.
void addDataOutputs(RunOutputs& written, const Arguments& arguments, const RunStart& start,
                    const Outputs& outputs, const FrameSource& source, const Schemas& schemas,
                    std::optional<std::int64_t> checkpointEvery);

} // namespace volery
