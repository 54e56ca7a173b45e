set output "physarum-coarsening.svg"
set multiplot layout 1,2
set xlabel "step"
set ylabel "mesh width, in cells"
set yrange [0:140]
set xtics 2000
set key top left
do for [agents in "6000 2000"] {
    set title agents . " agents"
    plot for [angle in "45 22.5 15"] "coarsening-" . agents . "-" . angle . ".txt" \
        with linespoints title "sensor angle " . angle . "°"
}
unset multiplot

# Rows of four trails. Few colours keep the files small.
set terminal png size 860,240 font "DejaVu Sans,10" noenhanced notruecolor
unset xlabel; unset ylabel; unset tics; unset border; unset key; unset grid; unset colorbox
set xrange [-0.5:199.5]
set yrange [-0.5:199.5]
set cbrange [0:10]
set palette maxcolors 12 defined (0 "#10141c", 1 "#1d5d8c", 2 "#56b4e9", 3 "#ffffff")

array figures[3] = ["distance", "angle", "bridge"]
array trails[12] = [ \
    "distance-3", "distance-9", "distance-15", "distance-25", \
    "angle-6000-22.5", "angle-6000-45", "angle-2000-15", "angle-2000-45", \
    "bridge-1", "bridge-2", "bridge-3", "unfed-1"]
array titles[12] = [ \
    "sensor distance 3", "9", "15", "25", \
    "6000 agents, 22.5°", "6000 agents, 45°", "2000 agents, 15°", "2000 agents, 45°", \
    "seed 1", "seed 2", "seed 3", "seed 1 without food"]

do for [figure = 1:3] {
    set output "physarum-" . figures[figure] . ".png"
    set multiplot layout 1,4 margins 14. / 860, 844. / 860, 8. / 240, 208. / 240 spacing 10. / 860
    do for [panel = 4 * figure - 3:4 * figure] {
        set title titles[panel] offset 0,-0.7
        plot trails[panel] . ".txt" matrix with image
    }
    unset multiplot
}
