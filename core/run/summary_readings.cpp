#include "volery/run/summary_readings.h"

#include "volery/metrics/metric.h"

namespace volery {

std::vector<Reading> summaryReadings(Runner& runner)
{
    std::vector<Reading> readings = runner.sample().readings;
    Meter meter(flowsAmong(runner.metricNames()));
    meter.mark(State{});
    const std::vector<Reading> whole = meter.measure(runner.state(), runner.simulation().workers());
    for (std::size_t index = 0, flow = 0; index < readings.size(); ++index) {
        if (isFlow(runner.metricNames()[index]))
            readings[index] = whole[flow++];
    }
    return readings;
}

} // namespace volery
