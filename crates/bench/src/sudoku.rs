//! Checks answers to Sudokus that may have many solutions, against the rules and the givens.

/// What is wrong with `answers`, which must have one line for each line of `puzzles`.
pub fn first_fault(puzzles: &str, answers: &str) -> Option<String> {
    let mut answers = answers.lines();
    let numbered = (1..).zip(puzzles.lines()).filter(|(_, line)| !line.trim().is_empty());
    for (number, puzzle) in numbered {
        if let Err(fault) = check(puzzle, answers.next().unwrap_or("")) {
            return Some(format!("the puzzle on line {number}: {fault}"));
        }
    }
    answers.next().map(|_| "there are more answers than puzzles".to_owned())
}

/// A line's cells, with 0 for an empty one.
fn cells(line: &str) -> Option<Vec<usize>> {
    let digit = |cell: char| if cell == '.' { Some(0) } else { Some(cell.to_digit(10)? as usize) };
    match line.trim() {
        line if line.contains(' ') => line.split(' ').map(|word| word.parse().ok()).collect(),
        line => line.chars().map(digit).collect(),
    }
}

fn check(puzzle: &str, answer: &str) -> Result<(), &'static str> {
    let givens = cells(puzzle).filter(|cells| cells.len().isqrt().isqrt().pow(4) == cells.len());
    let givens = givens.ok_or("it is not a Sudoku")?;
    let grid = cells(answer).filter(|grid| grid.len() == givens.len());
    let grid = grid.ok_or("its answer is not a grid of the same size")?;
    if givens.iter().zip(&grid).any(|(&given, &cell)| given != 0 && given != cell) {
        return Err("its answer changes a given");
    }
    let size = grid.len().isqrt();
    let side = size.isqrt();
    let mut units = vec![Vec::new(); 3 * size];
    for (place, &cell) in grid.iter().enumerate() {
        let (row, column) = (place / size, place % size);
        for unit in [row, size + column, 2 * size + row / side * side + column / side] {
            units[unit].push(cell);
        }
    }
    let is_whole = |unit: &Vec<usize>| (1..=size).all(|value| unit.contains(&value));
    if units.iter().all(is_whole) { Ok(()) } else { Err("a row, column or box lacks a value") }
}

#[test]
fn an_answer_must_keep_the_rules_and_the_givens() {
    let fault = |answer| first_fault("1 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n", answer);
    assert_eq!(fault("1234341221434321\n"), None);
    assert!(fault("2134342112434312").unwrap().contains("changes a given"));
    assert!(fault("1234234134124123").unwrap().contains("lacks a value"));
    assert!(fault("").unwrap().contains("line 1"));
    assert!(fault("1234341221434321\n1").unwrap().contains("more answers"));
    assert!(first_fault("123", "123").unwrap().contains("not a Sudoku"));
}
