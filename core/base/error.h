#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

namespace volery {

/// Bad input or usage: exit status 2. The message gives the value and what is allowed.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message, std::string path = {})
        : std::runtime_error(message)
        , path_(std::move(path))
    {
    }

    /// The scenario path at fault, if there is one, by which a `Source` finds the line.
    const std::string& path() const { return path_; }

private:
    std::string path_;
};

/// A failure while running, such as a full disk: exit status 1.
class RunError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What to tell the user of any exception.
inline std::string reasonOf(const std::exception& error)
{
    return dynamic_cast<const std::bad_alloc*>(&error) ? "There is not enough memory."
                                                       : error.what();
}

} // namespace volery
