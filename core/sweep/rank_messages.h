#pragma once

#include "volery/sweep/run_executor.h"

namespace volery {

/// Rank 0's first message to each of the others.
struct RankStart {
    std::filesystem::path folder; ///< Empty if there will be no sweep.
    std::int64_t shareOfRuns = 0;
};

/// A working rank's results so far, and how many more runs it wants.
struct RankReport {
    std::vector<RunReport> runReports;
    std::int64_t wanted = 0;
    bool isLast = false; ///< It gets no answer.
    bool wasInterrupted = false;
    std::string failure;
};

/// Rank 0's answer to a `RankReport`.
struct RankReply {
    std::vector<std::int64_t> runs;
    bool areLast = false;
    bool stop = false;
};

/// For `RankStart`, `RankReport` and `RankReply`.
template <typename Message>
std::string packed(const Message& message);

/// Throws RunError if the text is no such message.
template <typename Message>
Message unpacked(const std::string& text);

} // namespace volery
