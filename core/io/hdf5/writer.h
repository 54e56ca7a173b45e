#pragma once

#include "volery/io/hdf5/library.h"

#include <functional>
#include <memory>
#include <string>

namespace volery {
class OutputFile;
}

namespace volery::hdf5 {

class Disk;

/// Writes an HDF5 file that has checksums on all its parts, and no times. Groups are made as paths
/// need them. Every failure throws RunError, with the name and the cause.
class Writer {
public:
    /// A dataset that stays open, and can grow.
    struct Array {
        std::size_t index = 0;
    };

    /// `file` must be an ordinary one and outlive this, and is the caller's to commit after
    /// `close`.
    explicit Writer(OutputFile& file);

    void addGroup(const std::string& path);
    void addHardLink(const std::string& path, const std::string& target);

    /// Attributes of the group at `path`. Each replaces one of its name.
    void setText(const std::string& path, const std::string& name, const std::string& text);
    void setTexts(const std::string& path, const std::string& name,
                  const std::vector<std::string>& texts);
    void setWhole(const std::string& path, const std::string& name, std::int64_t number);
    void setWholes(const std::string& path, const std::string& name,
                   const std::vector<std::int64_t>& numbers);
    void setReal(const std::string& path, const std::string& name, double number);
    void setReals(const std::string& path, const std::string& name,
                  const std::vector<double>& numbers);

    /// A dataset of UTF-8 strings, in place of any at this path.
    void addTexts(const std::string& path, const std::vector<std::string>& texts);

    /// A whole dataset at once.
    template <typename Number>
    void addValues(const std::string& path, const Extent& extent, const Number* values)
    {
        const Lock lock;
        addValues(path, typeOf<Number>(), extent, values);
    }

    /// An array with no frames yet. `frame` has H5S_UNLIMITED for an axis that starts empty and may
    /// grow, and `chunk` one more axis, in front. What is never written reads as `blank`.
    template <typename Number>
    Array addArray(const std::string& path, const Extent& frame, const Extent& chunk, Number blank)
    {
        const Lock lock;
        return addArray(path, typeOf<Number>(), frame, chunk, &blank);
    }

    /// Fills the block of this size at `start`, and grows the array to hold it. Blocks must come
    /// in the order of their places.
    template <typename Number>
    void put(Array array, const Extent& start, const Extent& size, const Number* values)
    {
        const Lock lock;
        put(array, typeOf<Number>(), start, size, values);
    }

    /// Has the library forget its free space and how it had laid out its headers, as `secure` does.
    /// Call it before and after any change other than `put`, and the file has the same bytes
    /// whenever it is secured.
    void reopen();

    /// Secures the output as a complete file of all that has been written, and goes on.
    void secure();

    void close();

private:
    struct OpenArray {
        std::string path;
        Handle dataset;
        Extent extent;
        Extent chunk;
        Extent furthestChunk; ///< That has been written to, counted along each axis.
    };

    Handle access() const;
    void closeHandles();
    void openHandles();
    void attempt(const std::function<void()>& action);
    void makeGroups(const std::string& path);
    void setAttribute(const std::string& path, const std::string& name, hid_t type,
                      const Extent& extent, const void* values);
    Handle create(const std::string& path, hid_t type, const Handle& space, const Extent& chunk,
                  const void* blank);
    void addValues(const std::string& path, hid_t type, const Extent& extent, const void* values);
    Array addArray(const std::string& path, hid_t type, const Extent& frame, const Extent& chunk,
                   const void* blank);
    void put(Array array, hid_t type, const Extent& start, const Extent& size, const void* values);

    OutputFile& output_;
    std::shared_ptr<Disk> disk_;
    Handle file_;
    std::vector<OpenArray> arrays_;
};

/// The length of the fewest equal pieces, of at most `longest`, that cover `length`. Never 0.
hsize_t evenPiece(hsize_t length, hsize_t longest);

} // namespace volery::hdf5
