//! Times sight and fog on the largest floor, and on a small one as densely furnished.

fn main() {
    let [small, large] = [64, 512].map(dire_dojo::bench::map_edits);
    println!("Median, in ms   64 × 64   512 × 512   ratio");
    for (index, name) in ["A step", "A stroke"].into_iter().enumerate() {
        let [small, large] = [small[index], large[index]].map(|time| time.as_secs_f64() * 1000.0);
        println!("{name:13}{small:10.3}{large:12.3}{:7.2}×", large / small);
    }
}
