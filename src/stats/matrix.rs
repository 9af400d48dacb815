//! The little linear algebra that the fits need.

use std::mem;

pub type Matrix = Vec<Vec<f64>>;

/// Keeps a singular matrix from dividing by zero.
const MIN_PIVOT: f64 = 1e-30;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn times_vector(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// The product. The rows of `symmetric` serve as its columns.
pub fn times_symmetric(left: &Matrix, symmetric: &Matrix) -> Matrix {
    left.iter()
        .map(|row| times_vector(symmetric, row))
        .collect()
}

/// The inverse with the first row and column held at zero.
pub fn anchored_inverse(mut matrix: Matrix) -> Matrix {
    matrix[0].fill(0.0);
    for row in &mut matrix {
        row[0] = 0.0;
    }
    invert_from(1, matrix)
}

pub fn inverse(matrix: Matrix) -> Matrix {
    invert_from(0, matrix)
}

/// By Gauss-Jordan elimination. Our matrices are positive definite, so it needs no pivoting.
fn invert_from(first_row: usize, mut matrix: Matrix) -> Matrix {
    for pivot in first_row..matrix.len() {
        let scale = 1.0 / matrix[pivot][pivot].max(MIN_PIVOT);
        matrix[pivot][pivot] = 1.0;
        for entry in &mut matrix[pivot] {
            *entry *= scale;
        }
        let pivot_row = matrix[pivot].clone();
        for (index, row) in matrix.iter_mut().enumerate() {
            if index == pivot {
                continue;
            }
            let factor = mem::take(&mut row[pivot]);
            for (entry, pivot_entry) in row.iter_mut().zip(&pivot_row) {
                *entry -= factor * pivot_entry;
            }
        }
    }
    matrix
}
