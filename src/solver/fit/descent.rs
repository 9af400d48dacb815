//! Gradient descent on the network's weights (AdamW).

use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::lessons::Lesson;
use crate::solver::order::{
    LAYER_ROWS, MoveInputs, MoveOrder, OUTPUT_ROW, UNITS, WEIGHT_SCALE, Weights,
};

const LESSONS_PER_STEP: usize = 512;
const FIRST_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.02;
/// How much of the mean gradient, and of the mean square, outlasts a step.
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.995;
/// Keeps the steps of rare inputs small.
const DAMPING: f32 = 0.01;
/// A move that costs twice as much is wanted first this power of two less often.
const SHARPNESS: f32 = 2.0;
/// The first weights are within this of zero.
const FIRST_SPREAD: f32 = 0.1;

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

pub struct Learner {
    weights: Weights<f32>,
    gradient: Weights<f32>,
}

impl Learner {
    pub fn new(random: &mut ChaCha8Rng) -> Self {
        let zeros = [[[0.0; UNITS]; LAYER_ROWS]; 2];
        let mut weights = zeros;
        for weight in weights.as_flattened_mut().as_flattened_mut() {
            *weight = FIRST_SPREAD * random.next_u32().cast_signed() as f32 / i32::MAX as f32;
        }
        Self {
            weights,
            gradient: zeros,
        }
    }

    pub fn order(&self) -> MoveOrder {
        let scaled = |weight: f32| (weight * WEIGHT_SCALE as f32).round() as i16;
        MoveOrder(self.weights.map(|rows| rows.map(|row| row.map(scaled))))
    }

    /// Goes through the lessons this many times, at a rate that falls to zero.
    pub fn learn(&mut self, lessons: &mut [&Lesson], passes: usize, random: &mut ChaCha8Rng) {
        let mut moments = vec![Moments::default(); 2 * LAYER_ROWS * UNITS];
        let steps = passes * lessons.len().div_ceil(LESSONS_PER_STEP);
        let mut steps_left = steps;
        for _ in 0..passes {
            lessons.shuffle(random);
            for batch in lessons.chunks(LESSONS_PER_STEP) {
                for lesson in batch {
                    self.add_gradient(lesson);
                }
                self.step(&mut moments, FIRST_RATE * steps_left as f32 / steps as f32);
                steps_left -= 1;
            }
        }
    }

    fn units(&self, inputs: &MoveInputs) -> [f32; UNITS] {
        let rows = &self.weights[usize::from(inputs.keeps_turn)];
        let mut units = [0.0; UNITS];
        for &input in &inputs.active {
            for (unit, weight) in units.iter_mut().zip(&rows[input]) {
                *unit += weight;
            }
        }
        units.map(|unit| unit.max(0.0))
    }

    /// Of the cross-entropy between the network's preferences and those that the costs call for.
    fn add_gradient(&mut self, lesson: &Lesson) {
        let all_units: Vec<_> = lesson.iter().map(|it| self.units(&it.inputs)).collect();
        let promises = lesson.iter().zip(&all_units).map(|(it, units)| {
            let to_output = &self.weights[usize::from(it.inputs.keeps_turn)][OUTPUT_ROW];
            units.iter().zip(to_output).map(|(a, b)| a * b).sum()
        });
        let preferred = softmax(promises);
        let wanted = softmax(lesson.iter().map(|it| -SHARPNESS * it.waste));

        for (index, units) in all_units.iter().enumerate() {
            let inputs = &lesson[index].inputs;
            let error = preferred[index] - wanted[index];
            let to_output = &self.weights[usize::from(inputs.keeps_turn)][OUTPUT_ROW];
            let gradient = &mut self.gradient[usize::from(inputs.keeps_turn)];
            let mut unit_errors = [0.0; UNITS];
            for unit in 0..UNITS {
                gradient[OUTPUT_ROW][unit] += error * units[unit];
                unit_errors[unit] = error * to_output[unit] * f32::from(units[unit] > 0.0);
            }
            for &input in &inputs.active {
                for (slope, unit_error) in gradient[input].iter_mut().zip(unit_errors) {
                    *slope += unit_error;
                }
            }
        }
    }

    fn step(&mut self, moments: &mut [Moments], rate: f32) {
        let weights = self.weights.as_flattened_mut().as_flattened_mut();
        let gradient = self.gradient.as_flattened_mut().as_flattened_mut();
        for ((weight, slope), moments) in weights.iter_mut().zip(gradient).zip(moments) {
            let slope = std::mem::take(slope);
            moments.mean += (1.0 - MEAN_MEMORY) * (slope - moments.mean);
            moments.square += (1.0 - SQUARE_MEMORY) * (slope * slope - moments.square);
            let direction = moments.mean / (moments.square.sqrt() + DAMPING);
            *weight -= rate * (direction + WEIGHT_DECAY * *weight);
        }
    }
}

fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f32> {
    let powers: Vec<f32> = logits.map(libm::expf).collect();
    let total: f32 = powers.iter().sum();
    powers.iter().map(|power| power / total).collect()
}
