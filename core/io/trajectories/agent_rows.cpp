#include "volery/io/trajectories/agent_rows.h"

#include "volery/base/output_file.h"
#include "volery/run/frame_source.h"

namespace volery {

std::vector<IdAndRow> rowsById(const Agents& agents)
{
    std::vector<IdAndRow> byId(agents.count);
    for (int row = 0; row < agents.count; ++row)
        byId[row] = {agents.id[row], row};
    std::ranges::sort(byId, {}, &IdAndRow::id);
    return byId;
}

void writeAgentLines(OutputFile& file, FrameSource& source,
                     const std::function<void(std::string& text, int row)>& appendLine)
{
    // Turning numbers into digits is most of the work, so threads share it, a round at a time.
    constexpr std::size_t piecesPerRound = 32;
    constexpr std::size_t rowsPerPiece = 2048;
    const std::vector<IdAndRow> byId = rowsById(source.state().agents);
    for (std::span<const IdAndRow> rest = byId; !rest.empty();) {
        std::vector<std::span<const IdAndRow>> pieces;
        while (!rest.empty() && pieces.size() < piecesPerRound) {
            pieces.push_back(rest.first(std::min(rest.size(), rowsPerPiece)));
            rest = rest.subspan(pieces.back().size());
        }
        std::vector<std::string> texts(pieces.size());
        source.workers().forEach(static_cast<int>(pieces.size()), [&](int piece) {
            std::string text;
            for (const IdAndRow& agent : pieces[piece])
                appendLine(text, agent.row);
            texts[piece] = std::move(text);
        });
        for (const std::string& text : texts)
            file.write(text);
    }
}

} // namespace volery
