#pragma once

#include "volery/io/checkpoints/checkpoint_file.h"

namespace volery {

inline void saveCheckpoint(const Checkpoint& checkpoint, const std::filesystem::path& file,
                           const Schemas& schemas)
{
    saveCheckpoint(checkpoint.run, checkpoint.state, file, schemas);
}

} // namespace volery
