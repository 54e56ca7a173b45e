#include "fuzzing.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/run/runner.h"

void volery::tryInput(std::string_view bytes)
{
    Runner runner(loadCheckpoint(fileOf(bytes), Catalogue::installed()).checkpoint,
                  Catalogue::installed(), {}, 1);
    takeSomeSteps(runner.simulation());
}
