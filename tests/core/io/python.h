#pragma once

#include "../scenario/scratch_folder.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace volery {

/// Runs a script in the folder, and returns what it prints. The test fails if the script does.
inline std::string runPython(const ScratchFolder& folder, std::string_view script)
{
    const ScratchFolder own;
    own.write("script.py", script);
    const std::string command
        = fmt::format("cd '{}' && '{}' -X utf8 -W ignore '{}' >'{}' 2>'{}'", folder.path().string(),
                      VOLERY_PYTHON, (own / "script.py").string(), (own / "out").string(),
                      (own / "err").string());
    EXPECT_EQ(std::system(command.c_str()), 0) << own.read("err");
    return own.read("out");
}

} // namespace volery
