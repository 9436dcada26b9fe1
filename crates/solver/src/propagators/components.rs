//! Strongly connected components (Tarjan, 1972), without recursion and in reused buffers.

const UNSEEN: u32 = u32::MAX;

/// A directed graph as one list of targets for each node, built node by node.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    ends: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.ends.clear();
        self.targets.clear();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn add_node(&mut self, targets: impl Iterator<Item = usize>) {
        targets.for_each(|target| self.targets.push(target as u32));
        self.ends.push(self.targets.len() as u32);
    }

    fn start(&self, node: usize) -> u32 {
        node.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    pub fn targets(&self, node: usize) -> impl Iterator<Item = usize> {
        let targets = &self.targets[self.start(node) as usize..self.ends[node] as usize];
        targets.iter().map(|&target| target as usize)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Components {
    /// By node: one of the nodes of its component, the same for all.
    roots: Vec<u32>,
    orders: Vec<u32>,
    /// The nodes that are seen and not yet in a component.
    waiting: Vec<u32>,
    /// Each node of the current path, its next edge, and the earliest waiting node it reaches.
    path: Vec<(u32, u32, u32)>,
}

impl Components {
    pub fn together(&self, a: usize, b: usize) -> bool {
        self.roots[a] == self.roots[b]
    }

    /// Finds the components and returns how many there are.
    pub fn find(&mut self, graph: &Graph) -> usize {
        let Components { roots, orders, waiting, path } = self;
        for by_node in [&mut *roots, &mut *orders] {
            by_node.clear();
            by_node.resize(graph.len(), UNSEEN);
        }
        let (mut seen, mut count) = (0, 0);
        for first in 0..graph.len() {
            let mut entering = (orders[first] == UNSEEN).then_some(first);
            loop {
                if let Some(node) = entering.take() {
                    orders[node] = seen;
                    waiting.push(node as u32);
                    path.push((node as u32, graph.start(node), seen));
                    seen += 1;
                }
                let Some((node, edge, earliest)) = path.last_mut() else { break };
                while entering.is_none() && *edge < graph.ends[*node as usize] {
                    let target = graph.targets[*edge as usize] as usize;
                    *edge += 1;
                    if orders[target] == UNSEEN {
                        entering = Some(target);
                    } else if roots[target] == UNSEEN {
                        *earliest = orders[target].min(*earliest);
                    }
                }
                if entering.is_some() {
                    continue;
                }
                let (node, earliest) = (*node, *earliest);
                path.pop();
                if earliest == orders[node as usize] {
                    count += 1;
                    while let Some(member) = waiting.pop() {
                        roots[member as usize] = node;
                        if member == node {
                            break;
                        }
                    }
                } else if let Some(parent) = path.last_mut() {
                    parent.2 = parent.2.min(earliest);
                }
            }
        }
        count
    }
}
