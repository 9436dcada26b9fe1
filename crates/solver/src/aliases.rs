//! Which variables have been made one by [`Constraint::Same`](crate::Constraint::Same): a
//! union-find by size, without path compression, so that a merge can be undone.

use crate::store::Var;

#[derive(Clone, Copy)]
struct Link {
    parent: Var,
    /// The members of a class form a ring.
    next: Var,
    size: u32,
}

/// A variable past the end is alone in its class.
#[derive(Clone, Default)]
pub(crate) struct Aliases(Vec<Link>);

impl Aliases {
    fn link(&self, var: Var) -> Link {
        self.0.get(var.index()).copied().unwrap_or(Link { parent: var, next: var, size: 1 })
    }

    pub fn root(&self, mut var: Var) -> Var {
        while self.link(var).parent != var {
            var = self.link(var).parent;
        }
        var
    }

    pub fn members(&self, first: Var) -> impl Iterator<Item = Var> {
        let next = move |&var: &Var| Some(self.link(var).next).filter(|&next| next != first);
        std::iter::successors(Some(first), next)
    }

    /// The roots of the two classes, that of the smaller last.
    pub fn by_size(&self, vars: [Var; 2]) -> [Var; 2] {
        let [a, b] = vars.map(|var| self.root(var));
        if self.link(a).size < self.link(b).size { [b, a] } else { [a, b] }
    }

    /// Puts the root `child` under another root.
    pub fn merge(&mut self, root: Var, child: Var) {
        while self.0.len() <= root.max(child).index() {
            self.0.push(self.link(Var::from_index(self.0.len())));
        }
        self.0[child.index()].parent = root;
        self.0[root.index()].size += self.link(child).size;
        self.swap_rings(root, child);
    }

    /// Undoes the newest merge, which was of `child`.
    pub fn split(&mut self, child: Var) {
        let root = std::mem::replace(&mut self.0[child.index()].parent, child);
        self.0[root.index()].size -= self.link(child).size;
        self.swap_rings(root, child);
    }

    /// Joins two rings, or parts them again.
    fn swap_rings(&mut self, a: Var, b: Var) {
        (self.0[a.index()].next, self.0[b.index()].next) = (self.link(b).next, self.link(a).next);
    }
}
