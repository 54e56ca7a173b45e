#pragma once

#include "widgets/plots/plot_choices.h"

#include <QTreeWidget>

namespace volery {

/// Metrics to tick, by section, each with its unit.
class MetricList : public QTreeWidget {
public:
    /// A ticked one that no section has gets a section of its own.
    MetricList(std::vector<MetricSection> sections, std::vector<std::string> ticked);

    /// In the order in which they were ticked.
    const std::vector<std::string>& ticked() const { return ticked_; }

    /// What the current one means.
    QString help() const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { }

private:
    void add(const MetricSection& section);

    std::vector<std::string> ticked_;
};

} // namespace volery
