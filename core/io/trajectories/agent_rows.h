#pragma once

#include "volery/engine/agents.h"

#include <functional>
#include <string>

namespace volery {

class FrameSource;
class OutputFile;

struct IdAndRow {
    AgentId id = 0;
    int row = 0;
};

std::vector<IdAndRow> rowsById(const Agents& agents);

/// Writes a line for each of the source's agents, in order of id. `appendLine` is called on several
/// threads at once.
void writeAgentLines(OutputFile& file, FrameSource& source,
                     const std::function<void(std::string& text, int row)>& appendLine);

} // namespace volery
