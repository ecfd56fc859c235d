//! A small convolutional network, and the one of them that reads a cell. `training/train.py` makes its weights.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};

/// The side of the square of pixels that the network reads.
pub const SIDE: usize = 32;
pub type Ink = [f32; SIDE * SIDE];

/// Outputs are computed sixteen at a time, for four pixels at a time.
const LANES: usize = 16;
const PIXELS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// The chances of a blank, of each digit, and of anything else, such as a digit on its side.
    pub chances: [f32; 11],
    /// The log odds that a digit is handwritten.
    pub handwritten: f32,
}

impl Guess {
    pub const BLANK: Self = Self {
        chances: [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        handwritten: 0.0,
    };

    /// A digit that is known to be print.
    pub fn printed(digit: usize) -> Self {
        Self {
            chances: std::array::from_fn(|class| f32::from(class == digit)),
            handwritten: -20.0,
        }
    }

    /// The likeliest digit, or 0 for a blank.
    pub fn value(&self) -> usize {
        (0..10)
            .max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]))
            .unwrap_or(0)
    }

    pub fn confidence(&self) -> f32 {
        self.chances[self.value()]
    }

    pub fn strangeness(&self) -> f32 {
        self.chances[10]
    }
}

pub fn guess(ink: &Ink) -> Guess {
    static DIGITS: LazyLock<Network> = LazyLock::new(|| {
        Network::new(
            include_bytes!("../../assets/digits.bin"),
            [32, 32, 64, 64, 128],
            12,
        )
    });
    let outputs = DIGITS.outputs(ink);
    Guess {
        chances: chances_of(&outputs),
        handwritten: outputs[11],
    }
}

/// The chances that the first `N` of these outputs stand for.
pub fn chances_of<const N: usize>(outputs: &[f32]) -> [f32; N] {
    let top = outputs[..N].iter().copied().fold(f32::MIN, f32::max);
    let odds: [f32; N] = std::array::from_fn(|class| (outputs[class] - top).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

pub struct Network([Layer; 6]);

impl Network {
    /// Four convolutions and a full layer, each as deep as `depths` says, and then the outputs.
    pub fn new(file: &[u8], depths: [usize; 5], outputs: usize) -> Self {
        Self(layers(file, depths, outputs))
    }

    pub fn outputs(&self, ink: &Ink) -> Vec<f32> {
        let mut image = Image {
            side: SIDE,
            depth: 1,
            values: ink.to_vec(),
        };
        for (nth, layer) in self.0.iter().enumerate() {
            let input = image.rectified(nth > 0, matches!(nth, 2 | 4), layer.padding);
            image = dispatch!(Level::new(), simd => layer.apply(simd, &input));
        }
        image.values
    }
}

/// A square of pixels, each with `depth` values.
struct Image {
    side: usize,
    depth: usize,
    values: Vec<f32>,
}

impl Image {
    /// The next layer's input: without negative values, halved by maxima, and framed by zeros.
    fn rectified(&self, is_hidden: bool, is_pooled: bool, padding: usize) -> Self {
        let shrink = usize::from(is_pooled);
        let (side, depth) = ((self.side >> shrink) + 2 * padding, self.depth);
        let mut values = vec![0.0; side * side * depth];
        for (at, pixel) in self.values.chunks_exact(depth).enumerate() {
            let [row, column] =
                [at / self.side, at % self.side].map(|place| (place >> shrink) + padding);
            for (kept, &value) in values[(row * side + column) * depth..]
                .iter_mut()
                .zip(pixel)
            {
                *kept = if !is_hidden || value > *kept {
                    value
                } else {
                    *kept
                };
            }
        }
        Self {
            side,
            depth,
            values,
        }
    }
}

/// A convolution. A fully connected layer is one whose kernel is as large as its input.
struct Layer {
    kernel: usize,
    stride: usize,
    padding: usize,
    biases: Vec<f32>,
    /// For each group of outputs, the weights by row, column and input.
    weights: Vec<Vec<[f32; LANES]>>,
}

fn layers(mut file: &[u8], depths: [usize; 5], outputs: usize) -> [Layer; 6] {
    // The kernel's side, the stride, the padding, and the numbers of inputs and outputs.
    let shapes = [
        (5, 2, 2, 1, depths[0]),
        (3, 1, 1, depths[0], depths[1]),
        (3, 1, 1, depths[1], depths[2]),
        (3, 1, 1, depths[2], depths[3]),
        (4, 1, 0, depths[3], depths[4]),
        (1, 1, 0, depths[4], outputs),
    ];
    shapes.map(
        |(kernel, stride, padding, inputs, outputs): (usize, _, _, usize, usize)| {
            let (floats, rest) = file.split_at(8 * outputs);
            let (bytes, rest) = rest.split_at(kernel * kernel * inputs * outputs);
            file = rest;
            let mut scales: Vec<f32> = floats
                .as_chunks()
                .0
                .iter()
                .map(|&float| f32::from_le_bytes(float))
                .collect();
            let mut biases = scales.split_off(outputs);
            biases.resize(outputs.next_multiple_of(LANES), 0.0);
            let group = |first: usize| {
                let weight = |row: &[u8], output: usize| {
                    row.get(output)
                        .map_or(0.0, |&byte| f32::from(byte as i8) * scales[output])
                };
                bytes
                    .chunks(outputs)
                    .map(|row| std::array::from_fn(|lane| weight(row, first + lane)))
                    .collect()
            };
            let weights = (0..outputs).step_by(LANES).map(group).collect();
            Layer {
                kernel,
                stride,
                padding,
                biases,
                weights,
            }
        },
    )
}

impl Layer {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &Image) -> Image {
        let side = (input.side - self.kernel) / self.stride + 1;
        let (depth, run) = (self.biases.len(), self.kernel * input.depth);
        let mut values = vec![0.0; side * side * depth];
        for (group, weights) in self.weights.iter().enumerate() {
            for first in (0..side * side).step_by(PIXELS) {
                let pixels: [usize; PIXELS] =
                    std::array::from_fn(|nth| (first + nth).min(side * side - 1));
                let corners = pixels.map(|at| (at / side * input.side + at % side) * self.stride);
                let mut sums =
                    [f32x16::from_slice(simd, &self.biases[group * LANES..][..LANES]); PIXELS];
                for (row, weights) in weights.chunks_exact(run).enumerate() {
                    let mut runs = [&input.values[..run]; PIXELS];
                    for (inputs, corner) in runs.iter_mut().zip(corners) {
                        *inputs = &input.values[(corner + row * input.side) * input.depth..][..run];
                    }
                    for (at, weights) in weights.iter().enumerate() {
                        let weights = f32x16::from_slice(simd, weights);
                        for (sum, inputs) in sums.iter_mut().zip(runs) {
                            *sum = weights.mul_add(f32x16::splat(simd, inputs[at]), *sum);
                        }
                    }
                }
                for (sum, at) in sums.iter().zip(pixels) {
                    sum.store_slice(&mut values[at * depth + group * LANES..][..LANES]);
                }
            }
        }
        Image {
            side,
            depth,
            values,
        }
    }
}
