#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace volery {

/// Numbers kept exactly, NaN for a gap, with a pyramid that sums up any stretch of rows in
/// logarithmic time. A number takes about nine bytes, or five among others that floats can hold.
class SampleColumn {
public:
    /// Of the numbers in some rows. Gaps do not count.
    struct Summary {
        std::uint32_t count = 0;
        std::uint32_t lowestRow = 0;  ///< The first such.
        std::uint32_t highestRow = 0; ///< The last such, so that a level stretch keeps both ends.
        double lowest = 0;
        double highest = 0;
        double sum = 0;

        void add(const Summary& later);
    };

    std::size_t size() const { return size_; }
    double back() const { return (*this)[size_ - 1]; }
    double operator[](std::size_t row) const
    {
        const Chunk& chunk = chunks_[row / chunkRows];
        return chunk.wide.empty() ? chunk.narrow[row % chunkRows] : chunk.wide[row % chunkRows];
    }

    void append(double value);
    void overwrite(std::size_t firstRow, const std::vector<double>& values);
    void truncate(std::size_t rows);

    Summary summary(std::size_t begin, std::size_t end) const;

    /// In a rising column, how many numbers are below `value`, and how many are not above it.
    std::size_t countBelow(double value) const;
    std::size_t countUpTo(double value) const;

    std::size_t bytes() const;

private:
    static constexpr std::size_t chunkRows = 4096;

    /// Holds floats until a number needs more.
    struct Chunk {
        std::vector<float> narrow;
        std::vector<double> wide;
    };

    void store(std::size_t row, double value);
    Summary node(std::size_t level, std::size_t index) const;
    Summary ofChildren(std::size_t level, std::size_t index) const;

    std::vector<Chunk> chunks_;
    std::vector<std::vector<Summary>> levels_; ///< Complete nodes only; the rows lie below them.
    std::size_t size_ = 0;
};

} // namespace volery
